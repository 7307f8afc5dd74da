import type { Point } from "../../../render/shapes";
import type { Shape } from "../shapes";
import { Bodywork } from "./bodywork";
import { BLACK, CHROME, GLASS, PAINT, PLASTIC, RED, STEEL, WHITE } from "./finishes";
import { TUNE_COLOR } from "./fittings";

/** Forks from the front hub up to handlebars at this height and Z. */
function steering(body: Bodywork, y: number, z: number): void {
  const { axles_m, wheels_m } = body.shape;
  const fork: Point[] = [
    [0.09, wheels_m[0], axles_m[0]],
    [0.09, y - 0.04, z + 0.05],
  ];
  const bar: Point[] = [
    [0, y - 0.03, z + 0.05],
    [body.half - 0.02, y, z - 0.03],
  ];
  body.rods(fork, 0.025, CHROME).rods(bar, 0.022, BLACK);
  body.pair([0.26, y + 0.14, z + 0.04], [0.1, 0.06, 0.02], PLASTIC);
  body.pair([0.23, y + 0.06, z + 0.03], [0.015, 0.14, 0.015], PLASTIC);
  body.box([0, 2 * wheels_m[0] + 0.05, axles_m[0]], [0.16, 0.03, wheels_m[0] * 1.3], PAINT);
}

export function motorbike(shape: Shape): Bodywork {
  const body = new Bodywork(shape, { style: "spoked", widths: [0.13, 0.19] });
  const tank: Point[] = [
    [0.42, 0.66, 0.17],
    [-0.02, 0.62, 0.12],
    [0.02, 0.88, 0.11],
    [0.36, 0.94, 0.15],
  ];
  const fairing: Point[] = [
    [0.84, 0.78, 0.1],
    [0.4, 0.6, 0.22],
    [0.45, 0.95, 0.2],
    [0.68, 0.97, 0.13],
  ];
  const tail: Point[] = [
    [0, 0.55, 0.13],
    [-1.02, 0.78, 0.07],
    [-1.02, 0.86, 0.07],
    [0, 0.76, 0.14],
  ];
  const saddle: Point[] = [
    [0.02, 0.76, 0.13],
    [-0.88, 0.8, 0.11],
    [-0.86, 0.87, 0.1],
    [0.02, 0.84, 0.12],
  ];
  const screen: Point[] = [
    [-0.13, 0.97, 0.68],
    [0.13, 0.97, 0.68],
    [0.11, 1.2, 0.6],
    [-0.11, 1.2, 0.6],
  ];
  const pipe: Point[] = [
    [0.16, 0.3, 0.1],
    [0.18, 0.34, -0.45],
    [0.18, 0.5, -0.98],
  ];
  body
    .slab(tank, PAINT)
    .slab(fairing, PAINT)
    .slab(tail, PAINT)
    .slab(saddle, BLACK)
    .polygon(screen, GLASS)
    .box([0, 0.44, 0.05], [0.28, 0.36, 0.56], PLASTIC)
    .box([0, 0.46, 0.1], [0.34, 0.16, 0.26], STEEL)
    .pair([0.12, 0.34, -0.46], [0.03, 0.07, 0.56], STEEL)
    .rods(pipe, 0.045, CHROME)
    .lamp("head", [0, 0.84, 0.8], [0.17, 0.1, 0.08])
    .lamp("tail", [0, 0.82, -1.03], [0.15, 0.07, 0.04]);
  steering(body, 1.14, 0.48);
  body.exhausts = [0.18, -0.18].map((x) => [x, 0.5, -0.98]);
  body.engine = [0, 0.7, 0.1];
  body.tune.pair([0.24, 0.7, -0.72], [0.17, 0.26, 0.42], BLACK);
  body.tune.pair([0.24, 0.72, -0.72], [0.19, 0.08, 0.44], TUNE_COLOR);
  return body;
}

export function scooter(shape: Shape): Bodywork {
  const body = new Bodywork(shape, { style: "steel", widths: [0.12, 0.13] });
  const shield: Point[] = [
    [0.42, 0.26, 0.22],
    [0.33, 0.26, 0.24],
    [0.48, 0.98, 0.17],
    [0.66, 0.62, 0.17],
  ];
  const rump: Point[] = [
    [0.04, 0.28, 0.15],
    [-0.86, 0.38, 0.19],
    [-0.78, 0.64, 0.17],
    [0.02, 0.64, 0.14],
  ];
  const [back, front] = shape.cabin_m;
  const [z, top] = [(back + front) / 2, shape.heights_m[2]];
  body
    .slab(shield, PAINT)
    .slab(rump, PAINT)
    .box([0, 0.27, 0.15], [0.42, 0.06, 0.46], PLASTIC)
    .box([0, 0.71, -0.2], [0.3, 0.14, 0.5], "#6b4428")
    .box([0, 0.7, z], [0.2, 0.14, 0.3], BLACK)
    .box([0, top - 0.27, z], [0.52, 0.44, front - back], WHITE)
    .box([0, top - 0.04, z], [0.55, 0.08, front - back + 0.03], RED)
    .box([0, top - 0.29, z], [0.535, 0.16, 0.2], RED)
    .box([0, top - 0.29, z], [0.2, 0.16, front - back + 0.015], RED)
    .box([0, 1.05, 0.53], [0.2, 0.14, 0.16], PAINT)
    .box([-0.15, 0.26, -0.68], [0.08, 0.08, 0.4], STEEL)
    .lamp("head", [0, 1.05, 0.62], [0.14, 0.11, 0.04])
    .lamp("tail", [0, 0.55, -0.84], [0.16, 0.08, 0.06]);
  steering(body, 1.1, 0.5);
  body.exhausts = [[-0.15, 0.26, -0.88]];
  body.engine = [0, 0.6, -0.4];
  body.tune
    .box([0, top, z], [0.3, 0.02, 0.5], TUNE_COLOR)
    .box([0, top, z], [0.16, 0.04, 0.5], BLACK);
  return body;
}
