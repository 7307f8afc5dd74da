import type { Point } from "../../../render/shapes";
import { ring } from "../../../render/shapes";
import type { Shape } from "../shapes";
import { Bodywork } from "./bodywork";
import { furnish } from "./cabin";
import { doorwaysOf } from "./doorways";
import { AMBER, BLACK, CHROME, GLASS, PAINT, PLASTIC, STEEL, WHITE } from "./finishes";
import { pushBar, roofStripe, TUNE_COLOR } from "./fittings";

function axles(body: Bodywork, radius: number): void {
  const { axles_m, wheels_m } = body.shape;
  axles_m.forEach((z, axle) => {
    const ends = [1, -1].map((side): Point => [side * (body.half - 0.2), wheels_m[axle]!, z]);
    body.rod(ends, radius, BLACK);
  });
}

const across = (y: number, z: number, x: number) => [[x, y, z] as const, [-x, y, z] as const];

export function buggy(shape: Shape): Bodywork {
  const body = new Bodywork(shape, { style: "lugged", widths: [0.26, 0.38] });
  const { nose } = body;
  const top = shape.heights_m[2] - 0.04;
  const snout: Point[] = [
    [nose - 0.05, 0.5, 0.3],
    [0.55, 0.42, 0.62],
    [0.55, 0.95, 0.58],
    [nose - 0.05, 0.66, 0.28],
  ];
  const cage: Point[] = [
    [0.62, 0.75, 0.6],
    [0.56, top, 0.2],
    [0.56, top, -0.55],
    [0.42, 0.75, -1.5],
  ];
  body
    .slab(snout, PAINT)
    .box([0, 0.42, -0.05], [1.3, 0.06, 1.3], BLACK)
    .pair([0.67, 0.6, -0.02], [0.1, 0.36, 1.2], PAINT)
    .box([0, 0.68, -0.6], [1.3, 0.5, 0.08], PAINT)
    .rods(cage, 0.04, PLASTIC)
    .rods([cage[2]!, [0.64, 0.75, -0.6]], 0.04, PLASTIC)
    .rod(across(top, 0.2, 0.56), 0.04, PLASTIC)
    .rod(across(top, -0.55, 0.56), 0.04, PLASTIC)
    .rod(across(0.75, -1.5, 0.5), 0.04, PLASTIC)
    .rod(across(0.5, nose - 0.03, 0.55), 0.04, PLASTIC)
    .box([0, 0.72, -1.1], [0.66, 0.45, 0.75], STEEL)
    .box([0, 1.02, -1.05], [0.3, 0.16, 0.3], CHROME)
    .box([0, 1.25, -1.35], [1.3, 0.04, 0.34], PAINT)
    .pair([0.47, 1.1, -1.28], [0.04, 0.3, 0.1], PLASTIC)
    .lampPair("head", [0.36, 0.82, 1.25], [0.17, 0.17, 0.1])
    .lampPair("tail", [0.42, 0.85, -1.52], [0.16, 0.1, 0.06]);
  for (const x of [0.13, 0.39]) body.pair([x, top + 0.09, 0.22], [0.16, 0.12, 0.08], AMBER);
  body.exhausts = [0.18, -0.18].map((x) => [x, 0.68, -nose]);
  body.pair([0.18, 0.68, 0.12 - nose], [0.09, 0.09, 0.24], CHROME);
  body.engine = [0, 1, -1.1];
  axles(body, 0.05);
  furnish(body, PLASTIC);
  pushBar(body, [0.42, 0.85]);
  body.tune.box([0, top + 0.04, -0.18], [0.58, 0.02, 0.75], TUNE_COLOR);
  return body;
}

export function tractor(shape: Shape): Bodywork {
  const doors = doorwaysOf(shape, { reach: [0.7, 0.1], heights: [1.3, 2.6] });
  const cab = 0.62;
  for (const door of doors) door.hinge = [cab, door.hinge[1]];
  const body = new Bodywork(shape, { style: "lugged", widths: [0.32, 0.46] }, doors);
  const { nose, half } = body;
  const [, belt, top] = shape.heights_m;
  const [back, front] = [-1.45, 0];
  const bonnet = [
    ring(0.95, 0.42, front, nose - 0.15, 0.06),
    ring(belt, 0.42, front, nose - 0.15, 0.06),
    ring(belt + 0.14, 0.3, front, nose - 0.4, 0.06),
  ];
  const roof = { y: top, half: cab, along: [back, front] as const };
  const stack = [belt - 0.2, top + 0.05].map((y): Point => [-0.5, y, 0.3]);
  body
    .loft(bonnet, PAINT)
    .box([0, 0.78, 0.1], [0.66, 0.5, 3.2], PLASTIC)
    .box([0, 0.72, nose - 0.14], [0.8, 0.3, 0.28], STEEL)
    .box([0, 1.22, nose - 0.15], [0.6, 0.46, 0.04], BLACK)
    .pair([0.42, 1.2, 1], [0.02, 0.26, 1], BLACK)
    .box([0, 1.18, (back + front) / 2], [2 * cab, 0.34, front - back], PAINT)
    .loft([ring(top - 0.12, 0.72, -1.55, 0.14, 0.1), ring(top, cab, back, front, 0.1)], WHITE)
    .rod(stack, 0.055, BLACK)
    .box([0.45, top + 0.07, -1.25], [0.13, 0.14, 0.13], AMBER)
    .box([0, 0.7, 0.25 - nose], [0.2, 0.1, 0.5], STEEL)
    .lampPair("head", [0.18, 1.36, nose - 0.13], [0.2, 0.13, 0.05])
    .lampPair("tail", [half - 0.22, 1.42, -1.82], [0.24, 0.12, 0.06])
    .patch(cab, [1.42, top - 0.12], [back, front], GLASS)
    .patch(cab, [1.34, 1.42], [back, front], BLACK);
  for (const z of [back, -0.79, front - 0.06]) {
    body.patch(cab + 0.01, [1.34, top - 0.1], [z, z + 0.06], BLACK);
  }
  for (const z of [back, front]) {
    body
      .box([0, 2, z], [2 * cab, 1.2, 0.005], GLASS)
      .pair([cab - 0.03, 1.97, z], [0.06, 1.25, 0.05], BLACK);
  }
  const [hubY, hubZ] = [shape.wheels_m[1], shape.axles_m[1]];
  const guard = (turn: number, x: number): Point => [
    x,
    hubY + Math.sin(turn) * (hubY + 0.12),
    hubZ + Math.cos(turn) * (hubY + 0.12),
  ];
  for (let step = 0; step < 4; step++) {
    const [from, to] = [0.9 + step * 0.44, 1.34 + step * 0.44];
    for (const [right, left] of [[cab, half + 0.03] as const, [-half - 0.03, -cab] as const]) {
      body.polygon(
        [guard(from, right), guard(from, left), guard(to, left), guard(to, right)],
        PAINT,
      );
    }
  }
  body.exhausts = [[0, 0.9, -1.5]];
  body.engine = [0, belt + 0.1, 1];
  axles(body, 0.1);
  furnish(body, PLASTIC);
  pushBar(body, [0.6, 1.25]);
  roofStripe(body.tune, roof, [-0.29, 0.29], TUNE_COLOR);
  roofStripe(body.tune, roof, [-0.2, 0.2], BLACK, 2);
  return body;
}
