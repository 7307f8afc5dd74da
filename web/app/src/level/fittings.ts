import type { Point, Shapes } from "../render/shapes";
import type { Batches } from "./batches";
import { frameOf } from "./block-shape";
import type { Escalator, Ladder, Level, Lift, Placed } from "./format";

const IRON = "#3b4657";
const STEEL = "#aab3bf";
const SAFETY = "#f7bd1e";
const WOOD = "#b47c44";
const SIDES = [-1, 1];
/** The distance from one rung of a ladder to the next. */
export const RUNG_GAP = 0.3;
const HEADROOM = 2.8;

/** Draws the benches and the ladders, and the parts of lifts and escalators that stand still. */
export function drawFittings(batches: Batches, level: Level): void {
  const at = (it: Placed) => batches.near("plain", it.pos[0], it.pos[2], frameOf(it));
  for (const bench of level.benches ?? []) drawBench(at(bench));
  for (const ladder of level.ladders ?? []) drawLadder(at(ladder), ladder);
  for (const lift of level.lifts ?? []) drawGuides(at(lift), lift);
  for (const escalator of level.escalators ?? []) drawBalustrades(at(escalator), escalator);
}

function drawBench(shapes: Shapes): void {
  for (const z of [-0.15, 0.01, 0.17]) shapes.box([0, 0.425, z], [1.7, 0.05, 0.14], WOOD);
  for (const y of [0.62, 0.8]) shapes.box([0, y, -0.23], [1.7, 0.14, 0.04], WOOD);
  for (const x of [-0.75, 0.75]) {
    shapes
      .box([x, 0.44, -0.27], [0.06, 0.88, 0.05], IRON)
      .box([x, 0.2, 0.19], [0.06, 0.4, 0.06], IRON)
      .box([x, 0.375, -0.03], [0.06, 0.05, 0.44], IRON);
  }
}

function drawLadder(shapes: Shapes, { height }: Ladder): void {
  const [out, top] = [-0.16, height + 1];
  for (let y = RUNG_GAP; y < height + 0.01; y += RUNG_GAP) {
    shapes.box([0, y, out], [0.64, 0.04, 0.04], STEEL);
  }
  for (const x of [-0.34, 0.34]) {
    // The rails turn over the edge, so that it can be found from above.
    shapes
      .box([x, top / 2, out], [0.06, top, 0.06], SAFETY)
      .box([x, top, out + 0.25], [0.06, 0.06, 0.56], SAFETY)
      .box([x, height + 0.5, out + 0.5], [0.06, 1, 0.06], SAFETY);
  }
}

/** A mast at each corner with a collar at each stop, under the frame that carries the winch. */
function drawGuides(shapes: Shapes, { size: [width, depth], stops }: Lift): void {
  const top = Math.max(0, ...stops) + HEADROOM;
  const [x, z] = [width / 2 + 0.08, depth / 2 - 0.1];
  for (const side of SIDES) {
    for (const end of SIDES) {
      shapes.box([side * x, top / 2 - 0.15, end * z], [0.14, top + 0.3, 0.14], IRON);
      for (const y of [0, ...stops]) shapes.box([side * x, y, end * z], [0.2, 0.3, 0.2], SAFETY);
    }
    shapes
      .box([side * x, top, 0], [0.2, 0.24, depth], IRON)
      .box([0, top, side * z], [width, 0.22, 0.18], IRON);
  }
  shapes.box([0, top + 0.15, 0], [width + 0.3, 0.14, 0.5], IRON);
  shapes.box([0, top + 0.47, 0], [0.9, 0.5, 0.6], SAFETY);
}

function drawBalustrades(shapes: Shapes, { size: [width, rise, run], down }: Escalator): void {
  /** A slab along the slope at `x`, whose underside may be the ground. */
  const slab = (x: number, half: number, low: number | undefined, high: number, color: string) => {
    const end = (y: number, z: number): Point[] => {
      const under = low === undefined ? 0 : y + low;
      return [
        [x - half, under, z],
        [x + half, under, z],
        [x + half, y + high, z],
        [x - half, y + high, z],
      ];
    };
    shapes.loft([end(0, 0), end(rise, run)], color);
  };
  for (const side of SIDES) {
    const x = side * (width / 2 + 0.06);
    slab(x, 0.07, undefined, 0.3, "#7d8794");
    slab(x, 0.03, 0.3, 0.92, "#b9d3de");
    slab(x, 0.06, 0.92, 1, "#1c2230");
    // A green post marks the end to get on at, and a red one the other.
    const [foot, head] = down ? ["#e8382f", "#2fd070"] : ["#2fd070", "#e8382f"];
    shapes.box([x, 0.52, -0.06], [0.18, 1.04, 0.14], foot);
    shapes.box([x, rise + 0.52, run + 0.06], [0.18, 1.04, 0.14], head);
  }
  shapes.box([0, rise / 2 - 0.01, run - 0.02], [width, rise, 0.04], "#7d8794");
  shapes
    .box([0, 0, -0.25], [width, 0.04, 0.6], STEEL)
    .box([0, rise, run + 0.2], [width, 0.04, 0.6], STEEL);
}
