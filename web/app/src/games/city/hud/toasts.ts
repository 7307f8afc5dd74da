import { element } from "../../../ui/dom";

const MOST = 4;
const SHORTEST_MS = 4000;
const MS_PER_LETTER = 80;
/** A keypad's code has to be carried to its door. */
const CODE = /\bcode\b.*\b\d{4}\b/i;
const CODE_MS = 30_000;

export function readingMs(text: string): number {
  return Math.max(SHORTEST_MS + text.length * MS_PER_LETTER, CODE.test(text) ? CODE_MS : 0);
}

/** Lines from the host, each shown for long enough to read it. */
export class Toasts {
  readonly node = element("div", { id: "notices", role: "log" });

  add(text: string): void {
    const { node } = this;
    [...node.children].find((it) => it.textContent === text)?.remove();
    const toast = node.appendChild(element("p", {}, text));
    if (node.childElementCount > MOST) node.firstElementChild?.remove();
    setTimeout(() => toast.remove(), readingMs(text));
  }
}
