import { CylinderGeometry } from "three";
import type { Shape } from "../shapes";
import type { Bodywork, Wheels } from "./bodywork";
import { car } from "./car";
import { BLACK, CHROME, DARK_PAINT, PAINT, PLASTIC, STEEL, WHITE } from "./finishes";
import { roofRails, roofStripe, spoiler } from "./fittings";

const WIDE: Wheels = { style: "alloy", widths: [0.27, 0.33] };
const KNOBBLY: Wheels = { style: "lugged", widths: [0.3, 0.3] };
const COUPE_DOORS = { reach: [0.42, 0.65] } as const;

export function compact(shape: Shape): Bodywork {
  const { body, roof } = car(shape, {
    droop: [0.06, 0.2],
    rake: [0.36, 0.58],
    taper: [0.02, 0.13],
    pillars: PLASTIC,
    roof: WHITE,
    lampHeight: 0.17,
  });
  return body.box([0, roof.y - 0.04, roof.along[0] - 0.13], [1.3, 0.04, 0.22], WHITE);
}

export function sedan(shape: Shape): Bodywork {
  const { body, hull } = car(shape, {
    droop: [0.07, 0.2],
    rake: [0.45, 0.62],
    trunk: true,
    grille: CHROME,
  });
  hull.stripe([0.56, 0.6], [-1, 1], PLASTIC);
  return body;
}

export function wagon(shape: Shape): Bodywork {
  const { body, hull, roof } = car(shape, {
    droop: [0.02, 0.18],
    rake: [0.2, 0.6],
    taper: [0.02, 0.13],
    bumper: CHROME,
    grille: CHROME,
  });
  hull
    .stripe([0.52, 0.84], [-2.3, 2.1], "#d9b27a")
    .stripe([0.56, 0.8], [-2.25, 2.05], "#80502a", 2);
  roofRails(body, roof, CHROME);
  return body;
}

export function sports(shape: Shape): Bodywork {
  const { body, hull } = car(shape, {
    droop: [0.12, 0.28],
    rake: [0.85, 0.58],
    quarter: 0.3,
    taper: [0.14, 0.2],
    wheels: WIDE,
    doors: COUPE_DOORS,
    bumper: DARK_PAINT,
    lampHeight: 0.09,
    twinPipes: true,
  });
  hull.stripe([0.38, 0.46], [-0.9, 0.9], WHITE);
  spoiler(body, hull.top(-1.9), 0.1, PAINT);
  for (const z of [-1.52, -1.62, -1.72]) body.box([0, hull.top(z), z], [0.8, 0.03, 0.05], BLACK);
  body.engine = [0, shape.heights_m[1], -1.65];
  return body;
}

export function muscle(shape: Shape): Bodywork {
  const { body, hull, roof } = car(shape, {
    droop: [0, 0.08],
    rake: [0.7, 0.45],
    quarter: 0.36,
    taper: [0.04, 0.04],
    wheels: WIDE,
    doors: COUPE_DOORS,
    bumper: CHROME,
    lampHeight: 0.17,
    twinPipes: true,
  });
  for (const across of [[0.06, 0.3] as const, [-0.3, -0.06] as const]) {
    hull.topStripe(across, BLACK);
    roofStripe(body, roof, across, BLACK);
  }
  const y = hull.top(1.3);
  return body
    .box([0, y + 0.05, 1.3], [0.4, 0.14, 0.5], CHROME)
    .box([0, y + 0.16, 1.36], [0.46, 0.1, 0.42], CHROME)
    .box([0, y + 0.16, 1.57], [0.4, 0.07, 0.02], BLACK)
    .box([0, shape.heights_m[1] + 0.06, 0.08 - body.nose], [1.66, 0.1, 0.08], BLACK);
}

export function supercar(shape: Shape): Bodywork {
  const { body, hull } = car(shape, {
    droop: [0.02, 0.3],
    rake: [0.65, 0.68],
    pillars: BLACK,
    roof: BLACK,
    taper: [0.06, 0.24],
    wheels: WIDE,
    doors: { motion: "scissor", reach: [0.4, 0.72] },
    bumper: BLACK,
    lampHeight: 0.06,
    lampY: 0.42,
    twinPipes: true,
  });
  hull.stripe([0.36, 0.66], [-0.85, -0.4], BLACK);
  spoiler(body, hull.top(-2), 0.3, BLACK);
  for (let z = -1.15; z > -1.8; z -= 0.15) body.box([0, hull.top(z), z], [0.9, 0.05, 0.09], BLACK);
  body.engine = [0, shape.heights_m[1], -1.4];
  return body;
}

export function suv(shape: Shape): Bodywork {
  const { body, hull, roof } = car(shape, {
    droop: [0.02, 0.1],
    rake: [0.12, 0.45],
    pillars: BLACK,
    taper: [0.02, 0.08],
    wheels: KNOBBLY,
    lampHeight: 0.2,
    grille: CHROME,
  });
  hull.stripe([0, 0.66], [-2.4, 2.4], PLASTIC);
  roofRails(body, roof, BLACK);
  const spare = new CylinderGeometry(1, 1, 1, 12).rotateX(Math.PI / 2);
  return body
    .solid(spare, [0, 1.02, -body.nose - 0.08], BLACK, [0.36, 0.36, 0.2])
    .solid(spare, [0, 1.02, -body.nose - 0.09], STEEL, [0.2, 0.2, 0.2]);
}

export function pickup(shape: Shape): Bodywork {
  const { body } = car(shape, {
    droop: [0, 0.08],
    rake: [0.1, 0.45],
    taper: [0, 0.07],
    wheels: KNOBBLY,
    bumper: CHROME,
    grille: CHROME,
    lampHeight: 0.22,
    bed: true,
  });
  const [, belt, top] = shape.heights_m;
  const [back, front] = [0.05 - body.nose, shape.cabin_m[0]];
  const [middle, length] = [(back + front) / 2, front - back];
  body.box([0, 0.83, middle], [1.9, 0.04, length], PLASTIC);
  body.box([0, belt - 0.25, front], [1.84, 0.5, 0.04], DARK_PAINT);
  for (let x = 0.12; x < 0.8; x += 0.24) body.pair([x, 0.86, middle], [0.06, 0.03, length], STEEL);
  const hoop = [
    [0.85, belt, front - 0.8],
    [0.72, top, front - 0.15],
    [0.85, belt, front - 0.1],
  ] as const;
  return body.rods(hoop, 0.04, CHROME).rods([hoop[1], [0, top, front - 0.15]], 0.04, CHROME);
}

export function limo(shape: Shape): Bodywork {
  const { body, hull, roof } = car(shape, {
    trunk: true,
    droop: [0.05, 0.1],
    rake: [0.4, 0.55],
    pillars: BLACK,
    roof: BLACK,
    quarter: 0.4,
    posts: [0.2, -1.3],
    bumper: CHROME,
    grille: CHROME,
    lampHeight: 0.2,
  });
  hull.stripe([0.76, 0.79], [-3.8, 3.8], CHROME).stripe([0.36, 0.42], [-2.2, 2.4], CHROME);
  return body
    .box([0, roof.y, -1], [0.8, 0.02, 0.7], "#54748c")
    .box([0, hull.top(3.65) + 0.04, 3.65], [0.03, 0.1, 0.06], CHROME);
}
