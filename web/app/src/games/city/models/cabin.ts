import { MathUtils, TorusGeometry } from "three";
import { type Point, ring } from "../../../render/shapes";
import type { Bodywork, Span } from "./bodywork";
import { between, carve } from "./clipping";
import { BLACK, type Finish, GLASS, PLASTIC } from "./finishes";
import { SHOULDER_M } from "./hull";

export interface CabinStyle {
  /** Where it leaves the hull. */
  along: Span;
  heights: Span;
  /** How far its top is set in from its foot, at the back and at the front. */
  rake: readonly [back: number, front: number];
  finish: Finish;
  roof?: Finish | undefined;
  /** How far each side leans in. */
  tumble?: number;
  /** The stretches of its sides that are glass. */
  windows: readonly Span[];
  /** The heights between which there is glass, if that is not nearly all. */
  glazed?: Span;
  /** The width of its rearmost pillars. */
  quarter?: number | undefined;
  /** The share of its back's width that is a window. */
  backlight?: number;
}

/** The flat top of a cabin. */
export interface Roof {
  y: number;
  half: number;
  along: Span;
}

const ROOF_M = 0.06;
const PILLAR_M = 0.09;

/** Builds the body above the hull: pillars, glass and a roof. */
export function cabin(body: Bodywork, style: CabinStyle): Roof {
  const { along, heights, rake, finish, tumble = 0.13, quarter = 0.16, backlight = 0.86 } = style;
  const [foot, eaves] = [heights[0], heights[1] - ROOF_M];
  const [sill, lintel] = style.glazed ?? [foot + 0.03, eaves - 0.03];
  const edge = (y: number) => {
    const up = MathUtils.inverseLerp(foot, eaves, y);
    const x = body.half - SHOULDER_M - tumble * up;
    return { x, back: along[0] + rake[0] * up, front: along[1] - rake[1] * up };
  };
  /** A band of the left side, between two Z that may depend on the height. */
  const band = (low: number, high: number, ends: (at: ReturnType<typeof edge>) => Span) => {
    const [lower, upper] = [edge(low), edge(high)];
    return [
      [lower.x, low, ends(lower)[1]],
      [lower.x, low, ends(lower)[0]],
      [upper.x, high, ends(upper)[0]],
      [upper.x, high, ends(upper)[1]],
    ] as const;
  };

  const rims: Span[] = [
    [foot, sill],
    [lintel, eaves],
  ];
  const frame = [
    ...rims.map((rim) => band(...rim, ({ back, front }) => [back, front])),
    band(sill, lintel, ({ back }) => [back, back + quarter]),
    band(sill, lintel, ({ front }) => [front - PILLAR_M, front]),
  ];
  let walls: (readonly Point[])[] = [
    band(sill, lintel, ({ back, front }) => [back + quarter, front - PILLAR_M]),
  ];
  for (const stretch of style.windows) {
    walls = walls.flatMap((wall) => {
      const { inside, outside } = carve(wall, [2, ...stretch]);
      if (inside.length > 0) body.flanks(inside, GLASS);
      return outside;
    });
  }
  for (const wall of [...frame, ...walls]) body.flanks(wall, finish);

  for (const end of ["front", "back"] as const) {
    const lay = (polygon: Point[], cover: Finish) =>
      end === "front" ? body.polygon(polygon, cover) : body.skin(end, polygon.toReversed(), cover);
    const across = (y: number, share: number): Point => {
      const at = edge(y);
      return between([0, y, at[end]], [at.x, y, at[end]], share);
    };
    const piece = ([low, high]: Span, from: number, to: number) => [
      across(low, from),
      across(low, to),
      across(high, to),
      across(high, from),
    ];
    const glass = end === "front" ? 0.93 : backlight;
    for (const rim of rims) lay(piece(rim, -1, 1), finish);
    lay(piece([sill, lintel], -1, -glass), finish);
    lay(piece([sill, lintel], glass, 1), finish);
    if (glass > 0) lay(piece([sill, lintel], -glass, glass), GLASS);
  }

  const { x, back, front } = edge(eaves);
  const roof: Roof = { y: heights[1], half: x - 0.09, along: [back + 0.1, front - 0.12] };
  const rings = [ring(eaves, x, back, front), ring(roof.y, roof.half, ...roof.along)];
  body.loft(rings, style.roof ?? finish);
  return roof;
}

/** Splits a cabin's sides into windows, with a pillar at each Z. */
export function windowsBetween([back, front]: Span, pillars: readonly number[]): Span[] {
  const cuts = [back, ...pillars.filter((z) => z > back && z < front), front];
  cuts.sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => [cuts[index]! + 0.04, to - 0.04]);
}

/** A seat for each sitter, and the driver's wheel. */
export function furnish(body: Bodywork, cloth = "#8a6a4c"): void {
  const { seats, floor_m, heights_m } = body.shape;
  const y = Math.max(floor_m, heights_m[0] - 0.1);
  for (const [x, z] of seats) seat(body, [x, y, z], cloth);
  const [x, z] = seats[0]!;
  const wheel = new TorusGeometry(0.15, 0.022, 4, 10).rotateX(0.4);
  body.solid(wheel, [x, floor_m + 0.56, z + 0.45], BLACK);
  body.rod(
    [
      [x, floor_m + 0.56, z + 0.45],
      [x, floor_m + 0.42, z + 0.72],
    ],
    0.035,
    PLASTIC,
  );
}

/** `at` is the height of a sitter's feet, under their hips. */
export function seat(body: Bodywork, [x, y, z]: Point, cloth: Finish): void {
  body.box([x, y + 0.03, z + 0.08], [0.48, 0.08, 0.52], cloth);
  body.box([x, y + 0.35, z - 0.24], [0.46, 0.64, 0.1], cloth);
}
