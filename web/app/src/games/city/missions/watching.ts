import { button, element, setText } from "../../../ui/dom";
import { update } from "../../../ui/patch";

/** Tells a player who is out of a run whom they watch. */
export class Watching {
  private readonly label = element("b", { id: "watched" });
  private readonly key = element("kbd");
  private readonly next: HTMLButtonElement;
  private readonly node = element("div", { id: "watching", className: "panel", hidden: true });

  constructor(overlay: HTMLElement, watchNext: () => void) {
    this.next = button({}, "Next player", () => {
      this.next.blur();
      watchNext();
    });
    this.next.prepend(this.key);
    this.node.append(this.label, this.next);
    overlay.append(this.node);
  }

  /** With no `name` it hides. */
  show(name: string | undefined, hasOthers: boolean, usingPad: boolean): void {
    update(this.node, { hidden: name === undefined });
    if (name === undefined) return;
    setText(this.label, `Watching ${name}`);
    setText(this.key, usingPad ? "Y" : "E");
    update(this.next, { hidden: !hasOthers });
  }
}
