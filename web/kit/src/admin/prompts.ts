import { button, byId, element } from "../ui";
import type { Notice, Question } from "./actions";

const NOTICE_MS = 8000;

let fading: ReturnType<typeof setTimeout> | undefined;

/** Escape, like the button that has the focus, says no. */
export function confirm({ title, consequence, proceed }: Question): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>("confirm");
  byId("question").textContent = title;
  byId("consequence").textContent = consequence;
  byId("proceed").textContent = proceed;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "proceed"), {
      once: true,
    });
  });
}

/** A failure stays until it is dismissed. */
export function tell({ text, failed, link }: Notice): void {
  const notice = byId("notice");
  notice.dataset.tone = failed ? "bad" : "";
  notice.replaceChildren(element("span", {}, text));
  if (link) notice.append(element("a", { href: link, target: "_blank" }, "Spectate the room"));
  clearTimeout(fading);
  if (failed) notice.append(button({}, "Dismiss", clearNotice));
  else fading = setTimeout(clearNotice, NOTICE_MS);
}

export function clearNotice(): void {
  byId("notice").replaceChildren();
}
