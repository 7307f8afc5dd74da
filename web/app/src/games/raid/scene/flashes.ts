import type { Point } from "../encounter";
import type { Telegraph } from "../telegraph";
import type { RaidEvent } from "../types";
import { type Decals, ring } from "./decals";
import { PAINTS } from "./paints";

const LIFE_S = 0.55;
const MOST = 48;

interface Flash {
  telegraph: Telegraph;
  at: Point;
  yaw: number;
  ageS: number;
}

/** What each mechanic really covered, for a moment after it has resolved. */
export class Flashes {
  private flashes: Flash[] = [];

  add({ pos, yaw }: NonNullable<RaidEvent["burst"]>, telegraph: Telegraph): void {
    this.flashes.push({ telegraph, at: [pos[0], pos[2]], yaw, ageS: 0 });
    if (this.flashes.length > MOST) this.flashes.shift();
  }

  wipe(): void {
    this.flashes = [];
  }

  draw(decals: Decals, dtS: number): void {
    this.flashes = this.flashes.filter(({ ageS }) => ageS < LIFE_S);
    for (const flash of this.flashes) {
      const { telegraph, at, yaw } = flash;
      const { shape, lie, gaze } = telegraph.mechanic;
      const { color } = PAINTS[telegraph.intent];
      const age = flash.ageS / LIFE_S;
      const opacity = (1 - age) ** 1.5;
      flash.ageS += dtS;
      if (shape) {
        const paint = { color, body: 0.75, edge: 1 };
        decals.draw({ shape, at, yaw, paint, opacity, inverted: lie && !gaze });
      } else if (!telegraph.idle) {
        const reach = telegraph.personal && !gaze ? 2.5 : decals.reachFrom(at) * 1.3;
        const outer = reach * (0.15 + 0.85 * age);
        const paint = { color, body: 0.45, edge: 1 };
        decals.draw({ shape: ring(outer * 0.75, outer), at, paint, opacity });
      }
    }
  }
}
