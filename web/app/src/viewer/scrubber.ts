import { element } from "../ui/dom";
import type { Mark } from "./marks";

/** Marks of one sort that are nearer than this share of the length are drawn as one. */
const SLOTS = 500;

type Range = { readonly first: number; readonly last: number };

/** The timeline: a slider over the recording's ticks, under its marks. */
export class Scrubber {
  private readonly slider = element("input", { id: "scrub", type: "range", ariaLabel: "Timeline" });
  private readonly pins = element("div", { id: "pins" });
  readonly root = element("div", { id: "timeline" }, this.pins, this.slider);
  /** Whether the user holds the slider. */
  held = false;
  private drawn: [marks: readonly Mark[], first: number, last: number] | undefined;

  constructor(
    seek: (tick: number) => void,
    private readonly jump: (mark: Mark) => void,
  ) {
    const { slider } = this;
    slider.addEventListener("input", () => seek(slider.valueAsNumber));
    slider.addEventListener("pointerdown", () => (this.held = true));
    for (const type of ["pointerup", "pointercancel"]) {
      slider.addEventListener(type, () => {
        this.held = false;
        // A slider that kept the focus would keep the arrow keys from the shortcuts.
        slider.blur();
      });
    }
  }

  frame(tick: number, { first, last }: Range, marks: readonly Mark[]): void {
    const { slider, drawn } = this;
    const share = (at: number) => Math.min(Math.max((at - first) / (last - first || 1), 0), 1);
    if (drawn?.[0] !== marks || drawn[1] !== first || drawn[2] !== last) {
      this.drawn = [marks, first, last];
      Object.assign(slider, { min: `${first}`, max: `${last}` });
      this.pin(marks, share);
    }
    if (!this.held) slider.value = `${Math.floor(tick)}`;
    slider.style.setProperty("--share", `${share(tick)}`);
  }

  private pin(marks: readonly Mark[], share: (tick: number) => number): void {
    const pins = new Map<string, HTMLElement>();
    for (const mark of marks) {
      const slot = `${mark.sort} ${Math.round(share(mark.tick) * SLOTS)}`;
      if (pins.has(slot)) continue;
      const pin = element("i", { className: mark.sort, title: mark.label });
      pin.style.left = `${share(mark.tick) * 100}%`;
      pin.addEventListener("click", () => this.jump(mark));
      pins.set(slot, pin);
    }
    this.pins.replaceChildren(...pins.values());
  }
}
