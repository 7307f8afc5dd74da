import { GAMES } from "../games";
import { element } from "../ui/dom";

/** A line that says what the game chosen in a list is about. */
export function gameNote(list: HTMLSelectElement): HTMLElement {
  const note = element("p", { className: "game-note" });
  const show = () => (note.textContent = GAMES.get(list.value)?.summary ?? "");
  list.addEventListener("change", show);
  show();
  return note;
}
