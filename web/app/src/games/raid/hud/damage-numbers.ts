import type { Camera } from "three";
import { element } from "../../../ui/dom";
import type { Moment } from "../moment";
import { amount } from "../wording";
import { onScreen } from "./signs";

const LIFE_S = 1.2;
const MOST = 32;

interface Floater {
  entity: number;
  label: HTMLElement;
  ageS: number;
  /** Numbers that come together go under one another. */
  line: number;
}

/** Health lost and gained, beside each raider. */
export class DamageNumbers {
  private floaters: Floater[] = [];

  constructor(
    private readonly layer: HTMLElement,
    private readonly camera: Camera,
  ) {}

  add(entity: number, lost: number): void {
    const text = `${lost < 0 ? "+" : "−"}${amount(Math.abs(lost))}`;
    const label = element("span", { className: lost < 0 ? "hurt healed" : "hurt" }, text);
    const line = this.floaters.filter((it) => it.entity === entity && it.ageS < 0.3).length;
    this.floaters.push({ entity, label: this.layer.appendChild(label), ageS: 0, line });
    if (this.floaters.length > MOST) this.floaters.shift()?.label.remove();
  }

  wipe(): void {
    for (const { label } of this.floaters.splice(0)) label.remove();
  }

  draw({ raiders, self }: Moment, dtS: number): void {
    this.floaters = this.floaters.filter((floater) => {
      const { entity, label, ageS, line } = floater;
      const at = raiders.get(entity)?.pos;
      const point = at && ageS < LIFE_S && onScreen(at, this.camera);
      if (!point) {
        label.remove();
        return false;
      }
      floater.ageS += dtS;
      label.classList.toggle("own", entity === self?.id);
      label.style.transform = `translate(${point.x + 10}px, ${point.y - 20 + 15 * line - 26 * ageS}px)`;
      label.style.opacity = `${Math.min(3 * (1 - ageS / LIFE_S), 1)}`;
      return true;
    });
  }
}
