import { ConeGeometry, IcosahedronGeometry } from "three";
import type { Point } from "../../../render/shapes";
import type { Shape } from "../shapes";
import { Bodywork, type Span } from "./bodywork";
import { cabin, furnish, seat, windowsBetween } from "./cabin";
import { doorwaysOf } from "./doorways";
import { BLACK, CHROME, type Finish, lens, PAINT, PLASTIC, RED, STEEL, WHITE } from "./finishes";
import { frontEnd, lightBar, markTune, mirrors, rearEnd, roofRails } from "./fittings";
import { Hull, SHOULDER_M } from "./hull";
import { letterFlanks } from "./lettering";

const CREAM = "#fff1d6";
const MEDIC_BLUE = "#1c62d6";
const PINK = "#ff8fb8";

/** A short bonnet, and one tall box behind it. `hatch` is glass behind the cab. */
function boxVan(shape: Shape, lower: Finish, upper: Finish, hatch: Span[] = []) {
  const [under, belt, top] = shape.heights_m;
  const lintel = shape.floor_m + 1.22;
  const doors = doorwaysOf(shape, { reach: [0.35, 0.55], heights: [under + 0.2, lintel + 0.06] });
  const body = new Bodywork(shape, { style: "steel", widths: [0.26, 0.28] }, doors);
  const { nose } = body;
  const front = shape.cabin_m[1] + 0.15;
  const hull = new Hull(body, {
    profile: [
      [-nose, belt],
      [front, belt],
      [nose - 0.15, belt - 0.16],
      [nose, belt - 0.26],
    ],
    hollow: [-nose, front],
    finish: lower,
    taper: [0, 0.12],
  });
  hull.stripe([0, under + 0.14], [-nose, nose], PLASTIC, 2).outlineDoors();
  const roof = cabin(body, {
    along: [-nose, front],
    heights: [belt, top],
    rake: [0, 0.62],
    tumble: 0,
    finish: upper,
    glazed: [belt + 0.1, lintel],
    windows: [[shape.seats[0]![1] - 0.28, front], ...hatch],
    backlight: 0.62,
  });
  body.backPatch(-nose - 0.01, [under + 0.2, lintel + 0.06], [-0.025, 0.025], PLASTIC);
  body.box([0, belt, front - 0.2], [shape.width_m - 0.2, 0.16, 0.3], PLASTIC);
  furnish(body, "#4b5262");
  mirrors(body, belt + 0.12, front - 0.35, 0.24, PLASTIC);
  frontEnd(body, hull, { lampHeight: 0.2 });
  rearEnd(body, body.half, belt - 0.22);
  markTune(body, hull, roof);
  return { body, hull, roof, wall: body.half - SHOULDER_M + 0.01 };
}

export function van(shape: Shape): Bodywork {
  const { body, hull, roof, wall } = boxVan(shape, PAINT, PAINT);
  hull.stripe([0.82, 0.9], [-2.6, 1.2], PLASTIC);
  body.patch(wall, [1.4, 2.02], [-2.3, 0.25], WHITE);
  letterFlanks(body, "POST", [wall + 0.01, 1.71, -1.02], 0.4, PLASTIC);
  roofRails(body, roof, STEEL);
  return body;
}

export function ambulance(shape: Shape): Bodywork {
  const { body, hull, roof, wall } = boxVan(shape, WHITE, WHITE, [[-2.3, -1.5]]);
  const { nose } = body;
  hull.stripe([0.88, 1.14], [-nose, nose], RED).topStripe([-0.3, 0.3], RED);
  body
    .patch(wall, [2.34, 2.46], [-nose, 1.4], RED)
    .patch(wall, [1.68, 1.94], [-0.8, 0.05], MEDIC_BLUE)
    .patch(wall + 0.004, [1.38, 2.24], [-0.505, -0.245], MEDIC_BLUE)
    .backPatch(-nose - 0.008, [0.88, 1.14], [-0.85, 0.85], RED)
    .box([0, roof.y, -1], [1.3, 0.02, 0.4], MEDIC_BLUE)
    .box([0, roof.y, -1], [0.4, 0.024, 1.3], MEDIC_BLUE)
    .lamp("red", [0.8, 2.42, -nose], [0.3, 0.16, 0.1])
    .lamp("blue", [-0.8, 2.42, -nose], [0.3, 0.16, 0.1]);
  lightBar(body, roof.y, 1.05, 0.8);
  return body;
}

export function iceCreamVan(shape: Shape): Bodywork {
  const { body, hull, roof, wall } = boxVan(shape, PINK, CREAM, [[-1.9, 0]]);
  hull.stripe([0.86, 0.98], [-2.5, 2.5], "#7fdcc8");
  body.pair([body.half, 1.28, -0.95], [0.2, 0.04, 2], CHROME);
  for (let stripe = 0; stripe < 9; stripe++) {
    const [back, front] = [stripe * 0.24 - 2.03, stripe * 0.24 - 1.79];
    const finish = stripe % 2 ? WHITE : RED;
    const awning: Point[] = [
      [wall + 0.2, 2.02, front],
      [wall + 0.2, 2.02, back],
      [wall, 2.16, back],
      [wall, 2.16, front],
    ];
    body.flanks(awning, finish).patch(wall + 0.2, [1.94, 2.02], [back, front], finish);
  }
  letterFlanks(body, "ICES", [wall, 2.33, -0.95], 0.24, "#d93b7c");
  const scoop = new IcosahedronGeometry(1, 1);
  const [y, z] = [roof.y, -0.3];
  return body
    .box([0, y + 0.04, z], [0.4, 0.08, 0.4], PINK)
    .solid(new ConeGeometry(0.3, 0.85, 10).rotateX(Math.PI), [0, y + 0.35, z], "#dc9c4c")
    .solid(scoop, [0, y + 0.86, z], PINK, [0.36, 0.27, 0.36])
    .solid(scoop, [0, y + 1.13, z], lens("sign"), [0.26, 0.22, 0.26])
    .solid(scoop, [0, y + 1.38, z], RED, [0.08, 0.08, 0.08]);
}

export function bus(shape: Shape): Bodywork {
  const [under, belt, top] = shape.heights_m;
  const heights = [under + 0.04, 2.58] as const;
  const doors = doorwaysOf(shape, { motion: "slide", reach: [0.55, 0.55], heights });
  const body = new Bodywork(shape, { style: "steel", widths: [0.32, 0.45] }, doors);
  const { nose, half } = body;
  const along = [-nose, nose] as const;
  const profile = along.map((z) => [z, belt] as const);
  const hull = new Hull(body, { profile, hollow: along, finish: PAINT, taper: [0, 0] });
  hull.stripe([0, under + 0.16], along, PLASTIC).stripe([1.08, 1.18], along, WHITE);
  const roof = cabin(body, {
    along,
    heights: [belt, top],
    rake: [0.05, 0.2],
    tumble: 0,
    finish: PLASTIC,
    roof: WHITE,
    glazed: [belt + 0.1, 2.52],
    windows: windowsBetween(along, [-3.9, -2.5, -1.05, 0.05, 1.35, 2.65, 3.95]),
    quarter: 0.3,
    backlight: 0.75,
  });
  body.patch(half - SHOULDER_M + 0.01, [2.6, top - 0.06], [0.06 - nose, nose - 0.2], PAINT);
  for (const { span } of doors) {
    const leaf = (back: number, front: number, x: number, high: number): Point[] => [
      [-x, heights[0], back],
      [-x, heights[0], front],
      [-x, high, front],
      [-x, high, back],
    ];
    body.skin("right", leaf(...span, half + 0.02, belt), "#33424f");
    for (const z of [span[0], span[0] + 0.52, span[1] - 0.06]) {
      body.skin("right", leaf(z, z + 0.06, half + 0.03, heights[1]), CHROME);
    }
  }
  furnish(body, "#3558a8");
  for (const x of [0.7, -0.7]) {
    for (const z of [-3.4, -4.6]) seat(body, [x, shape.floor_m, z], "#3558a8");
  }
  mirrors(body, 2, nose - 0.2, 0.42, BLACK);
  frontEnd(body, hull, { lampHeight: 0.2, lampY: 0.88 });
  rearEnd(body, half, 1);
  markTune(body, hull, roof);
  body.engine = [0, belt, 0.2 - nose];
  return body
    .box([0, 2.75, nose - 0.16], [1.7, 0.26, 0.08], lens("sign"))
    .box([0, top + 0.09, -2.8], [1.6, 0.2, 2.4], CHROME)
    .box([0, top + 0.03, 2], [0.8, 0.08, 0.8], STEEL);
}
