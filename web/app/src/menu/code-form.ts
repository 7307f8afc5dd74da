import { parseRoomCode } from "@tickhost/sdk";
import { goTo } from "../navigation";
import { element } from "../ui/dom";
import type { Services } from "./services";

const EXAMPLE = "K7QM2-XD94R";

/** The field that leads to a private room by its code. */
export function codeForm({ account }: Services): HTMLElement {
  const field = element("input", {
    id: "join-code",
    placeholder: EXAMPLE,
    ariaLabel: "A room's code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
  });
  const status = element("p", { id: "code-status", className: "problem", role: "status" });
  const join = element("button", { id: "join-by-code" }, "Join");
  const form = element("form", { className: "line" }, field, join);
  field.addEventListener("input", () => (status.textContent = ""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const room = parseRoomCode(field.value);
    if (room) goTo({ room }, account);
    else status.textContent = `A code has ten letters and digits, such as ${EXAMPLE}.`;
  });
  return element("section", {}, element("h2", {}, "Join by code"), form, status);
}
