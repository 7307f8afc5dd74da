import { type Point, ring } from "../../../render/shapes";
import type { Bodywork, Span } from "./bodywork";
import type { Roof } from "./cabin";
import { AMBER, BLACK, CHROME, type Finish, PLASTIC, WHITE } from "./finishes";
import { DECAL_M, type Hull } from "./hull";
import type { Parts } from "./parts";

export const TUNE_COLOR = "#ffb400";

export interface FaceStyle {
  bumper?: Finish | undefined;
  /** The height of the lamps, if they are not just under the top. */
  lampY?: number;
  lampHeight?: number | undefined;
  grille?: Finish | undefined;
}

function bumper(body: Bodywork, half: number, z: number, finish: Finish): void {
  const [y, way] = [body.shape.heights_m[0], Math.sign(z)];
  const ends = [z - way * 0.25, z + way * 0.05].toSorted((a, b) => a - b) as [number, number];
  const height = body.shape.mass_kg > 3000 ? 0.26 : 0.15;
  const rings = [y - 0.06, y + height].map((at) => ring(at, half + 0.07, ...ends, 0.07));
  body
    .loft(rings, finish)
    .box([0, y + height / 2 - 0.02, z + way * 0.055], [0.4, 0.1, 0.02], WHITE);
}

/** Headlamps, a grille and a bumper. */
export function frontEnd(body: Bodywork, hull: Hull, style: FaceStyle = {}): void {
  const { front } = hull;
  const half = hull.halfWidth(front);
  const { lampHeight = 0.13, lampY = hull.top(front) - 0.08 - lampHeight / 2 } = style;
  const grille = 2 * half - 0.9;
  bumper(body, half, front, style.bumper ?? PLASTIC);
  body
    .lampPair("head", [half - 0.25, lampY, front], [0.3, lampHeight, 0.06])
    .pair([half - 0.06, lampY, front], [0.07, lampHeight, 0.05], AMBER)
    .box([0, lampY, front], [grille, lampHeight + 0.03, 0.04], BLACK);
  for (const up of [-0.25, 0.25]) {
    body.box([0, lampY + up * lampHeight, front], [grille, 0.02, 0.06], style.grille ?? PLASTIC);
  }
}

/** Tail lamps, a bumper and exhausts, on a back of this half width. */
export function rearEnd(body: Bodywork, half: number, lampY: number, finish: Finish = PLASTIC) {
  const z = -body.nose;
  bumper(body, half, z, finish);
  const wide = body.doorways.some(({ face }) => face === "back") ? 0.16 : 0.34;
  body.lampPair("tail", [half - 0.04 - wide / 2, lampY, z], [wide, 0.045 / wide, 0.07]);
  const beside: Point = wide > 0.2 ? [half - 0.44, lampY, z] : [half - 0.12, lampY - 0.21, z];
  body.lampPair("reverse", beside, [0.1, 0.11, 0.06]);
  for (const [x, y] of body.exhausts) body.box([x, y - 0.06, z], [0.11, 0.08, 0.16], CHROME);
}

export function mirrors(body: Bodywork, y: number, z: number, height: number, finish: Finish) {
  body.pair([body.half + 0.06, y + height / 2, z], [0.15, height, 0.07], finish);
  body.pair([body.half - 0.04, y + 0.02, z], [0.16, 0.04, 0.04], BLACK);
}

/** Red on the left and blue on the right, standing at this height. */
export function lightBar(body: Bodywork, y: number, z: number, half: number): void {
  const size: Point = [half - 0.12, 0.12, 0.24];
  body
    .box([0, y + 0.02, z], [2 * half + 0.04, 0.05, 0.28], BLACK)
    .box([0, y + 0.095, z], [0.24, 0.1, 0.22], CHROME)
    .lamp("red", [half / 2 + 0.06, y + 0.105, z], size)
    .lamp("blue", [-half / 2 - 0.06, y + 0.105, z], size);
}

export function roofStripe(parts: Parts, roof: Roof, across: Span, finish: Finish, layer = 1) {
  const middle = (across[0] + across[1]) / 2;
  const corners = ring(roof.y + DECAL_M * layer, across[1] - middle, ...roof.along);
  parts.polygon(
    corners.map(([x, y, z]): Point => [x + middle, y, z]),
    finish,
  );
}

/** A pursuit tune shows as a black stripe with gold edges over the top, and a push bar. */
export function markTune(body: Bodywork, hull: Hull, roof?: Roof): void {
  const stripes: [Span, Finish][] = [
    [[-0.2, 0.2], BLACK],
    [[0.2, 0.29], TUNE_COLOR],
    [[-0.29, -0.2], TUNE_COLOR],
  ];
  for (const [across, finish] of stripes) {
    hull.topStripe(across, finish, body.tune, 2);
    if (roof) roofStripe(body.tune, roof, across, finish, 2);
  }
  const low = body.shape.heights_m[0];
  pushBar(body, [low, Math.min(hull.top(hull.front), low + 0.7) + 0.06]);
}

export function pushBar({ tune, nose }: Bodywork, [low, high]: Span): void {
  tune.pair([0.36, (low + high) / 2, nose + 0.1], [0.07, high - low, 0.12], BLACK);
  for (const y of [high - 0.05, (low + high) / 2]) {
    tune.box([0, y, nose + 0.14], [1, 0.06, 0.07], TUNE_COLOR);
  }
}

/** A wing on two posts, whose feet are at this height. */
export function spoiler(body: Bodywork, y: number, rise: number, finish: Finish): void {
  const z = 0.25 - body.nose;
  body
    .pair([0.5, y + rise / 2, z], [0.05, rise, 0.14], BLACK)
    .box([0, y + rise, z - 0.04], [2 * body.half - 0.2, 0.04, 0.32], finish)
    .pair([body.half - 0.1, y + rise, z - 0.04], [0.03, 0.13, 0.36], finish);
}

export function roofRails(body: Bodywork, { y, half, along }: Roof, finish: Finish): void {
  const [back, front] = along;
  const rail: Point[] = [
    [half - 0.04, y, back + 0.05],
    [half - 0.04, y + 0.08, back + 0.2],
    [half - 0.04, y + 0.08, front - 0.35],
    [half - 0.04, y, front - 0.2],
  ];
  body.rods(rail, 0.025, finish);
}
