import type { Point } from "../../../render/shapes";
import type { Shape } from "../shapes";
import { carve, mirrored } from "./clipping";
import { type Doorway, type Face, slabsOf } from "./doorways";
import { type Finish, type Lamp, lens } from "./finishes";
import { Parts } from "./parts";
import type { Hub, VehicleModel } from "./vehicle-model";
import type { WheelStyle } from "./wheels";

export interface Wheels {
  style: WheelStyle;
  /** Of the front and of the rear tyres. */
  widths: readonly [front: number, rear: number];
}

/** How far a tyre stands out of the flank. */
const TYRE_PROUD_M = 0.02;

/** A vehicle that is being built. Whatever is laid on a face becomes part of the door that is there. */
export class Bodywork extends Parts {
  readonly tune = new Parts();
  readonly half: number;
  /** The Z of its nose. Its tail is as far behind. */
  readonly nose: number;
  exhausts: Point[];
  engine: Point;
  private readonly lamps: VehicleModel["lamps"] = [];
  private readonly doors: { way: Doorway; parts: Parts }[];

  constructor(
    readonly shape: Shape,
    private readonly wheels: Wheels,
    readonly doorways: Doorway[] = [],
  ) {
    super();
    const [under, belt] = shape.heights_m;
    [this.half, this.nose] = [shape.width_m / 2, shape.length_m / 2];
    this.doors = doorways.map((way) => ({ way, parts: new Parts() }));
    this.exhausts = [[this.half * 0.55, under + 0.04, -this.nose]];
    this.engine = [0, belt, this.nose - 0.7];
  }

  skin(face: Face, polygon: readonly Point[], finish: Finish): this {
    let pieces = [polygon];
    for (const { way, parts } of this.doors.filter((door) => door.way.face === face)) {
      pieces = pieces.flatMap((piece) => {
        const { inside, outside } = carve(piece, ...slabsOf(way));
        if (inside.length > 0) parts.polygon(inside, finish);
        return outside;
      });
    }
    for (const piece of pieces) this.polygon(piece, finish);
    return this;
  }

  /** What a level polygon at this Z belongs to: the trunk's lid, if that is there. */
  deckAt(z: number): Parts {
    return this.doors.find(({ way }) => way.face === "top" && z < way.span[1])?.parts ?? this;
  }

  /** Lays a polygon of the left flank on both. */
  flanks(polygon: readonly Point[], finish: Finish): this {
    return this.skin("left", polygon, finish).skin("right", mirrored(polygon), finish);
  }

  /** An upright rectangle on both flanks, `x` from the middle. */
  patch(x: number, [low, high]: Span, [back, front]: Span, finish: Finish): this {
    const corners: Point[] = [
      [x, low, front],
      [x, low, back],
      [x, high, back],
      [x, high, front],
    ];
    return this.flanks(corners, finish);
  }

  /** An upright rectangle that faces backwards. */
  backPatch(z: number, [low, high]: Span, [right, left]: Span, finish: Finish): this {
    const corners: Point[] = [
      [left, low, z],
      [right, low, z],
      [right, high, z],
      [left, high, z],
    ];
    return this.skin("back", corners, finish);
  }

  lamp(lamp: Lamp, pos: Point, size: Point): this {
    this.lamps.push({ lamp, pos });
    return this.box(pos, size, lens(lamp));
  }

  lampPair(lamp: Lamp, [x, y, z]: Point, size: Point): this {
    return this.lamp(lamp, [x, y, z], size).lamp(lamp, [-x, y, z], size);
  }

  model(): VehicleModel {
    const panel = (...all: Parts[]) => Parts.panel(all, this.shape.length_m);
    const { doors, lamps, exhausts, engine } = this;
    return {
      whole: panel(this, ...doors.map(({ parts }) => parts)),
      shell: panel(this),
      doors: doors.map(({ way, parts }) => ({ way, panel: panel(parts) })),
      tune: panel(this.tune),
      wheelStyle: this.wheels.style,
      hubs: this.hubs(),
      lamps,
      exhausts,
      engine,
    };
  }

  private hubs(): Hub[] {
    const { axles_m, wheels_m, two_wheeler } = this.shape;
    return ([0, 1] as const).flatMap((axle) => {
      const [radius, width, z] = [wheels_m[axle], this.wheels.widths[axle], axles_m[axle]];
      const hub = (x: number, bits: number): Hub => {
        const flatBits = bits << (2 * axle);
        return { pos: [x, radius, z], radius, width, front: axle === 0, flatBits };
      };
      const x = this.half - width / 2 + TYRE_PROUD_M;
      return two_wheeler ? [hub(0, 3)] : [hub(x, 1), hub(-x, 2)];
    });
  }
}

export type Span = readonly [least: number, most: number];
