import { element, setText } from "../../../ui/dom";
import type { CityMessage, Weapon } from "../types";
import type { HarmSign } from "./harm";
import "./reticle.css";

export type Hit = NonNullable<CityMessage["hit"]>;

/** What the crosshair shows. */
export interface Sights {
  weapon: Weapon;
  onTarget: boolean;
  empty: boolean;
  /** The radius of the shot's spread, as a share of the picture's height. */
  spread: number;
}

const MARK_MS = 900;
const WORDS = { body: "", head: "Head", spared: "Spared", fatal: "Finished" };

export function sortOf({ fatal, spared, head }: Hit): keyof typeof WORDS {
  if (fatal) return "fatal";
  if (spared) return "spared";
  return head ? "head" : "body";
}

const ticks = () => [0, 1, 2, 3].map(() => element("i"));

/** The crosshair, the mark of a hit, and the sign of harm, all about the middle of the picture. */
export class Reticle {
  private readonly crosshair = element("div", { id: "crosshair", hidden: true }, ...ticks());
  private readonly damage = element("span");
  private readonly mark = element("div", { id: "hit-mark" }, ...ticks(), this.damage);
  private readonly arc = element("div", { id: "harm-arc", hidden: true });
  private readonly harm = element("div", { id: "harm", hidden: true }, this.arc);
  /** Hits on one target in quick succession add up. */
  private run = { target: 0, damage: 0, atMs: 0 };

  constructor(overlay: HTMLElement) {
    overlay.prepend(element("div", { id: "reticle" }, this.harm, this.crosshair, this.mark));
  }

  showSights(sights: Sights | undefined): void {
    const { crosshair } = this;
    crosshair.hidden = !sights;
    if (!sights) return;
    crosshair.dataset.weapon = sights.weapon;
    crosshair.classList.toggle("on-target", sights.onTarget);
    crosshair.classList.toggle("empty", sights.empty);
    crosshair.style.setProperty("--spread", `${(sights.spread * 100).toFixed(1)}vh`);
  }

  showShot(): void {
    this.crosshair.animate({ scale: [1.45, 1] }, { duration: 160, easing: "ease-out" });
  }

  showHit(hit: Hit): void {
    const [{ run }, atMs, sort] = [this, performance.now(), sortOf(hit)];
    const earlier = run.target === hit.target && atMs - run.atMs < MARK_MS ? run.damage : 0;
    this.run = { target: hit.target, damage: earlier + hit.damage, atMs };
    this.mark.dataset.sort = sort;
    setText(this.damage, `${this.run.damage || ""} ${WORDS[sort]}`.trim());
    this.mark.animate({ opacity: [1, 1, 0] }, MARK_MS);
    this.mark.animate({ scale: [1.35, 1] }, 110);
  }

  showHarm({ strength, bearing }: HarmSign): void {
    this.harm.hidden = strength === 0;
    if (strength === 0) return;
    this.harm.style.opacity = `${strength}`;
    this.arc.hidden = bearing === undefined;
    this.arc.style.rotate = `${bearing ?? 0}rad`;
  }
}
