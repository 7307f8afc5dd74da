import { button, element } from "../ui/dom";
import type { Basics } from "./services";

/** The button that opens a recording from disk. */
export function filePicker({ openFile }: Basics): HTMLElement {
  const input = element("input", { id: "file", type: "file", accept: ".tkr", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Or the same file could not be picked again.
    input.value = "";
    if (file) openFile(file);
  });
  const line = element(
    "div",
    { className: "line" },
    element("p", {}, "Pick a recording, or drop one on the page. It is not uploaded."),
    button({ id: "open-file" }, "Open a .tkr file", () => input.click()),
    input,
  );
  return element("section", {}, element("h2", {}, "From disk"), line);
}
