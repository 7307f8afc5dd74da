import { element } from "../../../ui/dom";

/** A labelled bar. */
export class Meter {
  readonly node: HTMLElement;

  constructor(id: string, label: string) {
    const bar = { id, className: "city-meter", role: "meter", ariaLabel: label, hidden: true };
    this.node = element("div", bar, element("span", {}, label), element("i"));
  }

  /** `share` is from 0 to 1, and with none it hides. A `low` one is coloured as a warning. */
  show(share: number | undefined, low = false): void {
    const { node } = this;
    node.hidden = share === undefined;
    node.classList.toggle("low", low);
    const percent = `${Math.ceil((share ?? 0) * 100)}`;
    if (percent === node.ariaValueNow) return;
    node.ariaValueNow = percent;
    node.style.setProperty("--filled", `${percent}%`);
  }
}
