import { MathUtils } from "three";
import type { Point } from "../../../render/shapes";
import type { Bodywork, Span } from "./bodywork";
import { carve, mirrored } from "./clipping";
import { BLACK, CHROME, type Finish, PLASTIC } from "./finishes";
import type { Parts } from "./parts";

export interface HullStyle {
  /** The `[z, y]` of its top, from the back to the front. */
  profile: readonly (readonly [z: number, y: number])[];
  /** Where it is open above, for a cabin or a load. */
  hollow: Span;
  finish: Finish;
  /** How much narrower each side is at the back and at the front. */
  taper?: readonly [back: number, front: number];
}

/** The width and the height of the bevel between a flank and the top. */
export const SHOULDER_M = 0.07;
/** How far a decal floats, so that it still shows from afar. */
export const DECAL_M = 0.008;
const TAPER_LENGTH_M = 0.4;
const ARCH_GAP_M = 0.07;
const ARCH_STEPS = 6;
const WING_M = 0.32;
const CROWN_M = 0.025;

/** The body below the windows: flanks with wheel arches, a bonnet, a boot and a floor. */
export class Hull {
  readonly back: number;
  readonly front: number;
  /** Each Z at which its section changes. */
  private readonly stations: number[];

  constructor(
    private readonly body: Bodywork,
    private readonly style: HullStyle,
  ) {
    const { profile, hollow } = style;
    [this.back, this.front] = [profile[0]![0], profile.at(-1)![0]];
    const arches = this.arches().flatMap(({ z, radius }) => [
      z - radius - 0.01,
      z + radius + 0.01,
      ...Array.from(
        { length: ARCH_STEPS + 1 },
        (_, step) => z + radius * Math.cos((step * Math.PI) / ARCH_STEPS),
      ),
    ]);
    const ends = [this.back + TAPER_LENGTH_M, this.front - TAPER_LENGTH_M];
    this.stations = [...new Set([...profile.map(([z]) => z), ...hollow, ...arches, ...ends])]
      .filter((z) => z >= this.back && z <= this.front)
      .toSorted((a, b) => a - b);
    this.skin();
    this.underside();
  }

  halfWidth(z: number): number {
    const [back, front] = this.style.taper ?? [0.08, 0.13];
    const within = (end: number) => Math.max(1 - Math.abs(end - z) / TAPER_LENGTH_M, 0);
    return this.body.half - back * within(this.back) - front * within(this.front);
  }

  /** The height of its middle. */
  top(z: number): number {
    const { profile } = this.style;
    const next = profile.findIndex(([at], index) => index > 0 && at >= z);
    const [from, to] = [profile.at(next - 1)!, profile.at(next)!];
    return MathUtils.mapLinear(z, from[0], to[0], from[1], to[1]) + CROWN_M;
  }

  /** Paints a band on both flanks. A higher `layer` covers a lower. */
  stripe(heights: Span, along: Span, finish: Finish, layer = 1): this {
    for (const [back, front] of this.slices()) {
      const wall = this.strip(back, front, 0).map(([x, y, z]): Point => [
        x + DECAL_M * layer,
        y,
        z,
      ]);
      const { inside } = carve(wall, [1, ...heights], [2, ...along]);
      if (inside.length > 0) this.body.flanks(inside, finish);
    }
    return this;
  }

  /** Paints a band along the bonnet and the boot, between two X. */
  topStripe([right, left]: Span, finish: Finish, parts: Parts = this.body, layer = 1): this {
    for (const [back, front] of this.slices().filter((slice) => !this.isOpen(slice))) {
      const at = (x: number, z: number): Point => [x, this.top(z) + DECAL_M * layer, z];
      const on = parts === this.body ? this.body.deckAt(back) : parts;
      on.polygon([at(right, front), at(left, front), at(left, back), at(right, back)], finish);
    }
    return this;
  }

  /** Draws each door's seams and handle. */
  outlineDoors(): this {
    for (const { face, span, heights, motion } of this.body.doorways) {
      if (face === "back" || face === "top" || motion === "slide") continue;
      for (const z of [span[0], span[1] - 0.016]) this.stripe(heights, [z, z + 0.016], BLACK, 3);
      const y = this.top(span[0]) - 0.18;
      this.stripe([y, y + 0.035], [span[0] + 0.08, span[0] + 0.25], CHROME, 3);
    }
    return this;
  }

  private arches() {
    const { axles_m, wheels_m } = this.body.shape;
    return axles_m.map((z, axle) => {
      const y = wheels_m[axle]!;
      return { z, y, radius: y + ARCH_GAP_M };
    });
  }

  private slices(): Span[] {
    return this.stations.slice(1).map((front, index) => [this.stations[index]!, front]);
  }

  private isOpen([back, front]: Span): boolean {
    const { hollow } = this.style;
    return back >= hollow[0] && front <= hollow[1];
  }

  /** The left half of its outline, from the sill up and over to the middle. */
  private section(z: number): Point[] {
    const [x, top] = [this.halfWidth(z), this.top(z)];
    let [low, edge] = [this.body.shape.heights_m[0] - 0.04, top - CROWN_M];
    for (const arch of this.arches()) {
      const rise = arch.radius ** 2 - (z - arch.z) ** 2;
      if (rise > -1e-6) low = Math.max(low, arch.y + Math.sqrt(Math.max(rise, 0)));
      // A low bonnet swells into a wing over its wheel.
      edge = Math.max(edge, arch.y + arch.radius + SHOULDER_M - 0.45 * (z - arch.z) ** 2);
    }
    return [
      [x, low, z],
      [x, Math.max(edge - SHOULDER_M, low), z],
      [x - SHOULDER_M, edge, z],
      [x - WING_M, Math.max(edge, top), z],
      [x - WING_M - 0.1, top, z],
      [0, top, z],
    ];
  }

  private strip(back: number, front: number, level: number): Point[] {
    const [behind, ahead] = [this.section(back), this.section(front)];
    return [ahead[level]!, behind[level]!, behind[level + 1]!, ahead[level + 1]!];
  }

  private skin(): void {
    const { body } = this;
    const { finish } = this.style;
    for (const slice of this.slices()) {
      for (const level of [0, 1]) body.flanks(this.strip(...slice, level), finish);
      if (this.isOpen(slice)) continue;
      for (const level of [2, 3, 4]) {
        const deck = this.strip(...slice, level);
        const parts = body.deckAt(slice[0]);
        for (const half of [deck, mirrored(deck)]) {
          parts.polygon(half, finish);
          const lining = half.map(([x, y, z]): Point => [x, y - DECAL_M * 2, z]);
          if (parts !== body) parts.polygon(lining.toReversed(), PLASTIC);
        }
      }
    }
    const cap = (z: number) => {
      const left = this.section(z).slice(0, 4);
      return [...left, ...mirrored(left)];
    };
    body.polygon(cap(this.front), finish).skin("back", cap(this.back).toReversed(), finish);
  }

  private underside(): void {
    const { body, back, front } = this;
    const { heights_m, floor_m } = body.shape;
    const low = Math.min(heights_m[0] - 0.04, floor_m + 0.04);
    const inner = body.half - 0.36;
    body.box([0, low + 0.02, (back + front) / 2], [2 * inner, 0.04, front - back - 0.1], BLACK);
    const arches = this.arches().filter(({ z }) => z > back && z < front);
    for (const { z, y, radius } of arches) {
      const high = Math.min(y + radius, this.top(z + radius) - 0.05, this.top(z - radius) - 0.05);
      body.pair([inner, (low + high) / 2, z], [0.02, high - low, 2 * radius], BLACK);
    }
    // The floor stops short of any wheel that would come through it.
    const y = Math.max(floor_m, low + 0.03);
    const [from, to] = this.style.hollow;
    const clear = arches.every((it) => y > 2 * it.y || it.z + it.y < from || it.z - it.y > to);
    const width = 2 * (clear ? body.half - 0.1 : inner);
    body.box([0, y - 0.02, (from + to) / 2], [width, 0.04, to - from - 0.06], PLASTIC);
  }
}
