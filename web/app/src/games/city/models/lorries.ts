import { CylinderGeometry } from "three";
import { type Point, ring } from "../../../render/shapes";
import type { Shape } from "../shapes";
import { Bodywork, type Span, type Wheels } from "./bodywork";
import { cabin, furnish, windowsBetween } from "./cabin";
import { doorwaysOf } from "./doorways";
import { AMBER, BLACK, CHROME, DARK_PAINT, type Finish, PAINT } from "./finishes";
import { PLASTIC, RED, STEEL, WHITE } from "./finishes";
import { frontEnd, lightBar, markTune, mirrors, rearEnd, TUNE_COLOR } from "./fittings";
import { Hull } from "./hull";
import { letterFlanks } from "./lettering";

const HEAVY: Wheels = { style: "steel", widths: [0.34, 0.56] };
const REFUSE_GREEN = "#2f8f4e";

/** A flat-fronted cab from `back` to the nose, on a chassis. */
function lorry(shape: Shape, back: number, top: number, finish: Finish) {
  const { floor_m, heights_m, axles_m, wheels_m } = shape;
  const [belt, lintel] = [floor_m + 0.55, floor_m + 1.25];
  const doors = doorwaysOf(shape, { reach: [0.4, 0.6], heights: [floor_m - 0.1, lintel + 0.05] });
  const body = new Bodywork(shape, HEAVY, doors);
  const { nose, half } = body;
  const along = [back, nose] as const;
  const profile = along.map((z) => [z, belt] as const);
  const hull = new Hull(body, { profile, hollow: along, finish, taper: [0, 0] });
  hull.stripe([0, heights_m[0] + 0.28], along, PLASTIC, 2).outlineDoors();
  const seams = doors.filter(({ face }) => face === "left").map(({ span }) => span[0]);
  const roof = cabin(body, {
    along,
    heights: [belt, top],
    rake: [0, 0.22],
    tumble: 0.04,
    finish,
    glazed: [belt + 0.04, lintel],
    windows: windowsBetween([Math.min(...seams), nose], seams),
    backlight: 0,
  });
  furnish(body, "#4b5262");
  mirrors(body, belt + 0.1, nose - 0.3, 0.42, BLACK);
  frontEnd(body, hull, { lampHeight: 0.2, lampY: heights_m[0] + 0.42 });
  const grille = [heights_m[0] + 0.62, belt - 0.2] as const;
  body.box([0, (grille[0] + grille[1]) / 2, nose], [1.5, grille[1] - grille[0], 0.04], BLACK);
  for (let y = grille[0] + 0.06; y < grille[1]; y += 0.14) {
    body.box([0, y, nose], [1.44, 0.04, 0.07], CHROME);
  }
  body.box([0, 0.8, (back - nose) / 2], [1.1, 0.4, back + nose - 0.04], BLACK);
  body.pair([half - 0.28, 0.6, axles_m[1] - wheels_m[1] - 0.14], [0.54, 0.7, 0.03], BLACK);
  body.box([0, 0.86, 0.04 - nose], [2 * half - 0.2, 0.28, 0.06], PLASTIC);
  rearEnd(body, half - 0.08, 0.86);
  markTune(body, hull, roof);
  body.engine = [0, belt, nose - 0.2];
  return { body, hull, roof };
}

/** A box as wide as the vehicle, with bevelled edges. */
function load(body: Bodywork, [low, high]: Span, [back, front]: Span, finish: Finish): void {
  const { half } = body;
  const rings = [low, high - 0.06].map((y) => ring(y, half, back, front, 0.04));
  body.loft([...rings, ring(high, half - 0.06, back + 0.06, front - 0.06, 0.04)], finish);
}

function tanks(body: Bodywork, [back, front]: Span, finish: Finish): void {
  const x = body.half - 0.32;
  const ends = [back, front].map((z): Point => [x, 0.74, z]);
  body.rods(ends, 0.28, finish);
}

/** Two leaves with their locking bars, on the back of a load. */
function tailDoors(body: Bodywork, [low, high]: Span): void {
  const [y, z] = [(low + high) / 2, -body.nose];
  body.box([0, y, z], [0.04, high - low - 0.1, 0.03], BLACK);
  for (const x of [0.25, 0.8]) body.pair([x, y, z], [0.04, high - low - 0.2, 0.07], STEEL);
}

export function truck(shape: Shape): Bodywork {
  const { body, roof } = lorry(shape, 1.9, 2.6, PAINT);
  const heights = [1.12, shape.heights_m[2]] as const;
  load(body, heights, [-body.nose, 1.82], WHITE);
  tailDoors(body, heights);
  tanks(body, [-0.4, 1], STEEL);
  body.patch(body.half + 0.01, [1.3, 1.7], [-3.6, 1.72], PAINT);
  letterFlanks(body, "FRESH", [body.half + 0.01, 2.45, -0.95], 0.8, PAINT);
  const deflector: Point[] = [
    [3.2, roof.y, 0.9],
    [1.95, roof.y, 1],
    [1.95, 3.2, 1],
  ];
  return body.slab(deflector, PAINT);
}

export function rig(shape: Shape): Bodywork {
  const top = shape.heights_m[2];
  const { body, hull } = lorry(shape, 0.75, top, PAINT);
  const { half, nose } = body;
  const rear = shape.axles_m[1];
  hull.stripe([1.5, 1.68], [0.75, nose], WHITE);
  tanks(body, [-0.9, 0.55], CHROME);
  const stack = [1, top + 0.2].map((y): Point => [half - 0.2, y, 0.6]);
  body
    .rods(stack, 0.085, CHROME)
    .pair([half - 0.3, 1.16, rear], [0.62, 0.05, 1.3], DARK_PAINT)
    .solid(new CylinderGeometry(0.5, 0.5, 0.14, 10), [0, 1.07, shape.hitch_m ?? rear], STEEL)
    .box([0, 2.82, nose - 0.05], [2.2, 0.07, 0.34], BLACK);
  for (const x of [0.25, 0.75]) body.pair([x, top - 0.2, nose - 0.19], [0.16, 0.08, 0.08], AMBER);
  return body;
}

export function trailer(shape: Shape): Bodywork {
  const body = new Bodywork(shape, { style: "steel", widths: [0.56, 0.56] });
  const { half, nose } = body;
  const heights = [1.22, shape.heights_m[2]] as const;
  load(body, heights, [-nose, nose], "#dfe3e8");
  tailDoors(body, heights);
  body
    .patch(half + 0.01, [1.9, 3.2], [0.1 - nose, nose - 0.1], PAINT)
    .patch(half + 0.01, [1.22, 1.36], [0.1 - nose, nose - 0.1], STEEL)
    .box([0, 0.92, -1.6], [1.1, 0.6, 6.7], BLACK)
    .box([0, 0.86, 0.04 - nose], [2 * half - 0.2, 0.28, 0.06], PLASTIC)
    .pair([0.8, 0.85, 2], [0.14, 0.75, 0.14], STEEL);
  for (const y of [0.65, 0.95]) body.pair([half - 0.05, y, 0], [0.04, 0.1, 2.9], STEEL);
  letterFlanks(body, "HAUL", [half + 0.02, 2.55, 0], 0.95, PLASTIC);
  body.exhausts = [];
  rearEnd(body, half - 0.08, 0.86);
  body.tune.box([0, heights[1], 0], [0.58, 0.02, 9.8], TUNE_COLOR);
  body.tune.box([0, heights[1], 0], [0.4, 0.04, 9.8], BLACK);
  body.engine = [0, heights[1], 0];
  return body;
}

/** A point of the ladder, a share of the way along it. */
const rail = (share: number, x: number, up = 0): Point => [
  x,
  2.92 + share * 0.22 + up,
  share * 7.2 - 4,
];

export function fireTruck(shape: Shape): Bodywork {
  const { body, hull, roof } = lorry(shape, 1.5, 2.8, RED);
  const { half, nose } = body;
  load(body, [1.16, 2.6], [-nose, 1.44], RED);
  hull.stripe([1.2, 1.32], [1.5, nose], WHITE);
  letterFlanks(body, "FIRE", [half + 0.012, 1.52, 3.42], 0.24, WHITE);
  body.patch(half + 0.01, [1.2, 1.32], [0.05 - nose, 1.4], WHITE);
  body.box([0, 0.84, -0.05], [2 * half, 0.66, 2.9], RED);
  for (const back of [-3.95, -2.15, -0.35]) {
    body.patch(half + 0.01, [1.42, 2.42], [back, back + 1.6], CHROME);
    for (let y = 1.55; y < 2.4; y += 0.2) {
      body.patch(half + 0.02, [y, y + 0.025], [back, back + 1.6], STEEL);
    }
  }
  body.solid(new CylinderGeometry(0.6, 0.7, 0.32, 10), [0, 2.75, -3.2], STEEL);
  for (const up of [0, 0.24]) body.rods([rail(0, 0.42, up), rail(1, 0.42, up)], 0.045, WHITE);
  for (let rung = 0; rung <= 16; rung++) {
    body.box(rail(rung / 16, 0), [0.84, 0.05, 0.07], CHROME);
    if (rung % 2 === 0) body.pair(rail(rung / 16, 0.42, 0.12), [0.05, 0.24, 0.05], WHITE);
  }
  const reel = new CylinderGeometry(0.45, 0.45, 0.16, 12).rotateX(Math.PI / 2);
  body
    .solid(reel, [0, 1.75, -nose], "#e5c970")
    .solid(reel, [0, 1.75, -nose], STEEL, [0.4, 0.4, 1.3]);
  lightBar(body, roof.y, 3.65, 0.95);
  return body
    .lamp("red", [0.95, 2.4, -nose], [0.26, 0.16, 0.1])
    .lamp("blue", [-0.95, 2.4, -nose], [0.26, 0.16, 0.1]);
}

export function garbageTruck(shape: Shape): Bodywork {
  const { body, hull, roof } = lorry(shape, 2.3, 2.65, WHITE);
  const { half, nose } = body;
  const [x, top] = [half - 0.07, shape.heights_m[2]];
  hull.stripe([1.25, 1.45], [2.3, nose], REFUSE_GREEN);
  tanks(body, [-0.3, 1.2], STEEL);
  const drum = (grow: number, back: number, front: number) => [
    ring(1.18, x + grow, back, front),
    ring(top - 0.4, x + grow, back, front),
    ring(top - 0.07 + grow, x - 0.35 + grow, back, front),
  ];
  body.loft(drum(0, -2.4, 2.15), REFUSE_GREEN);
  for (let z = -2.3; z < 2.1; z += 1.08) body.loft(drum(0.07, z, z + 0.14), "#236d3b");
  const hopper: Point[] = [
    [-2.45, 1, half],
    [-3.55, 1, half],
    [-3.55, 2.3, half],
    [-2.9, top, half],
    [-2.45, top, half],
  ];
  const cheek = (from: number, to: number) =>
    [from, to].map((at): Point[] => [
      [at, 1, -3.55],
      [at, 1, -nose],
      [at, 1.45, -nose],
      [at, 2.3, -3.55],
    ]);
  const ram = [[half + 0.02, 1.4, -3.45] as const, [half + 0.02, 2.9, -2.7] as const];
  body
    .slab(hopper, "#f08a1c")
    .loft(cheek(half - 0.1, half), "#f08a1c")
    .loft(cheek(-half, 0.1 - half), "#f08a1c")
    .box([0, 1.65, -3.56], [2 * half - 0.2, 1.2, 0.04], BLACK)
    .box([0, 1.12, -3.78], [2 * half - 0.2, 0.24, 0.42], PLASTIC)
    .rods(ram, 0.05, CHROME)
    .pair([0.7, roof.y + 0.08, 3.3], [0.18, 0.16, 0.18], AMBER);
  for (let bar = 0; bar < 8; bar++) {
    body.box([(bar - 3.5) * 0.29, 1.3, 0.02 - nose], [0.29, 0.26, 0.06], bar % 2 ? WHITE : RED);
  }
  return body;
}
