import type { Shape } from "../shapes";
import { Bodywork, type Wheels } from "./bodywork";
import { cabin, furnish, type Roof, windowsBetween } from "./cabin";
import { type DoorStyle, doorwaysOf, lidOf } from "./doorways";
import { type Finish, PAINT, PLASTIC } from "./finishes";
import { type FaceStyle, frontEnd, markTune, mirrors, rearEnd } from "./fittings";
import { Hull } from "./hull";

export interface CarStyle extends FaceStyle {
  /** How far the top falls towards the tail and towards the nose. */
  droop: readonly [tail: number, nose: number];
  rake: readonly [back: number, front: number];
  finish?: Finish;
  pillars?: Finish;
  roof?: Finish;
  quarter?: number;
  /** The Z of pillars other than the one behind each door. */
  posts?: number[];
  taper?: readonly [back: number, front: number];
  wheels?: Wheels;
  doors?: DoorStyle;
  twinPipes?: boolean;
  /** Whether it is open behind its cabin. */
  bed?: boolean;
  /** Whether the deck behind its cabin is a lid that opens. */
  trunk?: boolean;
}

export interface Car {
  body: Bodywork;
  hull: Hull;
  roof: Roof;
}

const ROAD_WHEELS: Wheels = { style: "alloy", widths: [0.24, 0.24] };
/** A windscreen's foot is this far ahead of the box that the simulation has for a cabin. */
const SCUTTLE_M = 0.15;

/** What every motor car has: a bonnet, a glazed cabin with doors, and two ends. */
export function car(shape: Shape, style: CarStyle): Car {
  const { droop, rake, finish = PAINT, wheels = ROAD_WHEELS, taper = [0.08, 0.13] } = style;
  const nose = shape.length_m / 2;
  const [under, belt, top] = shape.heights_m;
  const back = Math.max(shape.cabin_m[0] - (style.bed ? 0 : 0.2), 0.2 - nose);
  const front = shape.cabin_m[1] + SCUTTLE_M;
  const lids = style.trunk ? [lidOf([-nose, back], belt)] : [];
  const body = new Bodywork(shape, wheels, [...doorwaysOf(shape, style.doors), ...lids]);
  if (style.trunk) {
    const size = [shape.width_m - 0.2, 0.2, back + nose - 0.06] as const;
    body.box([0, belt - droop[0] - 0.16, (back - nose) / 2], size, PLASTIC);
  }
  const hull = new Hull(body, {
    profile: [
      [-nose, belt - droop[0]],
      [0.15 - nose, belt - droop[0] * 0.3],
      [back, belt],
      [front, belt],
      [nose - 0.4, belt - droop[1] * 0.55],
      [nose - 0.1, belt - droop[1] * 0.8],
      [nose, belt - droop[1]],
    ],
    hollow: [style.bed ? 0.08 - nose : back, front],
    finish,
    taper,
  });
  hull.stripe([0, under + 0.06], [0.3 - nose, nose - 0.3], PLASTIC, 2).outlineDoors();

  const seams = body.doorways.filter(({ face }) => face === "left").map(({ span }) => span[0]);
  const posts = [...seams.filter((z) => z > back + rake[0] + 0.35), ...(style.posts ?? [])];
  const roof = cabin(body, {
    along: [back, front],
    heights: [belt, top],
    rake,
    finish: style.pillars ?? finish,
    roof: style.roof ?? finish,
    quarter: style.quarter,
    windows: windowsBetween([back, front], posts),
  });
  body.box([0, belt - 0.06, front - 0.17], [shape.width_m - 0.2, 0.16, 0.32], PLASTIC);
  furnish(body);
  mirrors(body, belt, front - 0.3, 0.1, finish);
  if (style.twinPipes) body.exhausts = [0.45, -0.45].map((x) => [x, under + 0.04, -nose]);
  frontEnd(body, hull, style);
  rearEnd(body, hull.halfWidth(-nose), belt - droop[0] - 0.15, style.bumper);
  markTune(body, hull, roof);
  return { body, hull, roof };
}
