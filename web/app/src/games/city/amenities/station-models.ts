import type { StationSort } from "../../../level/format";
import { type Point, Shapes } from "../../../render/shapes";

const [INK, STEEL, PALE, SCREEN] = ["#1c2230", "#7f8b9c", "#e6ebf2", "#5fe0ee"];
const [WOOD, BATTEN, RED, YELLOW, BLUE] = ["#b47c44", "#7d5229", "#d8402f", "#f7bd1e", "#4a74a8"];
const GOODS = ["#f7bd1e", "#55c878", "#5b9dff", "#f6f8fc"];

function keys(shapes: Shapes, [x, y, z]: Point, pitch: number): void {
  for (let key = 0; key < 9; key++) {
    const at: Point = [x + ((key % 3) - 1) * pitch, y + (Math.floor(key / 3) - 1) * pitch, z];
    shapes.box(at, [pitch * 0.7, pitch * 0.7, 0.02], PALE);
  }
}

/** Each adds the parts of a station that never move. They fill the box that it collides as. */
export const STATION_MODELS: Record<StationSort, (shapes: Shapes) => void> = {
  crate(shapes) {
    shapes.box([0, 0.3, 0], [1.06, 0.6, 0.66], WOOD).box([0, 0.6, 0], [0.96, 0.01, 0.56], INK);
    for (const x of [-0.5, 0.5]) shapes.box([x, 0.295, 0], [0.1, 0.59, 0.7], BATTEN);
  },
  locker(shapes) {
    shapes
      .box([0, 0.95, -0.02], [0.7, 1.9, 0.51], BLUE)
      .box([0, 0.97, 0.235], [0.6, 1.74, 0.01], INK);
    for (const y of [0.6, 1.4]) shapes.box([0, y, 0.235], [0.6, 0.03, 0.02], STEEL);
  },
  kiosk(shapes) {
    shapes.box([0, 0.04, 0], [0.7, 0.08, 0.5], INK).box([0, 0.5, 0], [0.36, 0.9, 0.26], STEEL);
    shapes.box([0, 1.22, 0], [0.7, 0.56, 0.3], INK).box([0, 1.24, 0.15], [0.58, 0.4, 0.02], SCREEN);
    shapes.box([0, 0.93, 0.08], [0.7, 0.05, 0.34], PALE);
  },
  keypad(shapes) {
    shapes.box([0, 0.5, 0], [0.12, 1, 0.12], STEEL).box([0, 1.2, 0], [0.3, 0.4, 0.18], INK);
    keys(shapes.box([0, 1.34, 0.09], [0.22, 0.06, 0.02], SCREEN), [0, 1.15, 0.09], 0.08);
  },
  cash_machine(shapes) {
    shapes
      .box([0, 0.9, 0], [0.9, 1.8, 0.66], "#2c7a55")
      .box([0, 1.2, 0.33], [0.74, 0.76, 0.02], INK);
    shapes
      .box([0, 1.36, 0.34], [0.54, 0.32, 0.02], SCREEN)
      .box([0, 0.66, 0.33], [0.5, 0.06, 0.04], INK);
    keys(shapes.box([0.2, 1.04, 0.34], [0.18, 0.03, 0.02], YELLOW), [-0.14, 1.01, 0.34], 0.09);
  },
  vending_machine(shapes) {
    shapes.box([0, 0.95, 0], [1, 1.9, 0.76], RED).box([-0.12, 1.2, 0.38], [0.64, 1.16, 0.02], INK);
    for (let lot = 0; lot < 12; lot++) {
      const at: Point = [(lot % 3) * 0.2 - 0.32, 0.78 + Math.floor(lot / 3) * 0.28, 0.39];
      shapes.box(at, [0.12, 0.18, 0.02], GOODS[lot % GOODS.length]!);
    }
    keys(shapes.box([-0.12, 0.32, 0.38], [0.64, 0.2, 0.03], INK), [0.35, 1.2, 0.38], 0.07);
  },
  shop(shapes) {
    shapes.box([0, 0.49, 0], [2.5, 0.98, 0.72], WOOD).box([0, 1.01, 0], [2.6, 0.08, 0.8], PALE);
    shapes.box([0.85, 1.17, 0], [0.36, 0.24, 0.3], INK);
    GOODS.forEach((color, lot) => shapes.box([lot * 0.3 - 0.95, 1.15, 0], [0.2, 0.2, 0.2], color));
    for (const x of [-1.24, 1.24]) shapes.box([x, 1.7, -0.32], [0.07, 1.3, 0.07], BATTEN);
    for (let stripe = 0; stripe < 7; stripe++) {
      shapes.box([(stripe - 3) * 0.4, 2.38, 0.1], [0.4, 0.12, 1.2], stripe % 2 ? PALE : RED);
    }
  },
  pump(shapes) {
    shapes.box([0, 0.06, 0], [0.9, 0.12, 0.5], STEEL).box([0, 0.55, 0], [0.7, 0.9, 0.4], RED);
    shapes.box([0, 1.35, 0], [0.76, 0.7, 0.44], PALE).box([0, 1.42, 0], [0.54, 0.28, 0.46], INK);
    shapes.box([0, 1.42, 0], [0.4, 0.1, 0.48], YELLOW);
    shapes
      .box([0.42, 0.85, 0], [0.05, 0.9, 0.05], INK)
      .box([0.42, 1.25, 0.05], [0.08, 0.14, 0.2], YELLOW);
  },
  garage(shapes) {
    shapes.box([0, 0.01, 0], [6, 0.04, 10], "#39414f").box([0, 5, 0], [6.2, 0.1, 0.1], STEEL);
    for (const side of [-1, 1]) {
      shapes.box([side * 3.05, 2.5, 0], [0.1, 5, 0.1], STEEL);
      shapes.box([side * 2.9, 0.02, 0], [0.2, 0.05, 10], YELLOW);
      for (const x of [-2, -1, 0, 1, 2])
        shapes.box([x, 0.02, side * 4.9], [0.5, 0.05, 0.2], YELLOW);
    }
    shapes.box([0, 0.02, 0], [0.4, 0.05, 2.4], PALE).box([0, 0.02, 0], [2.4, 0.052, 0.4], PALE);
  },
};

/** How high a station's sign is, and how wide it may be. */
export const SIGN_PLACES: Record<StationSort, [y: number, width: number]> = {
  crate: [1.5, 1.4],
  locker: [2.1, 1.2],
  kiosk: [1.7, 1.2],
  keypad: [1.6, 1.2],
  cash_machine: [1.98, 1.4],
  vending_machine: [2.08, 1.4],
  shop: [2.77, 2.6],
  pump: [1.88, 1.4],
  garage: [4.4, 4.4],
};

/** A part that swings. Its model's origin is on its hinge. */
export interface Lid {
  hinge: Point;
  axis: Point;
  /** How far it opens, in radians. */
  swing: number;
  model(): Shapes;
}

export const LIDS: Partial<Record<StationSort, Lid>> = {
  crate: {
    hinge: [0, 0.61, -0.35],
    axis: [1, 0, 0],
    swing: -1.8,
    model: () =>
      new Shapes()
        .box([0, 0.04, 0.35], [1.06, 0.08, 0.68], WOOD)
        .box([-0.5, 0.045, 0.35], [0.1, 0.1, 0.7], BATTEN)
        .box([0.5, 0.045, 0.35], [0.1, 0.1, 0.7], BATTEN)
        .box([0, -0.02, 0.7], [0.12, 0.16, 0.03], YELLOW),
  },
  locker: {
    hinge: [-0.33, 0, 0.26],
    axis: [0, 1, 0],
    swing: -1.9,
    model() {
      const shapes = new Shapes().box([0.33, 0.97, 0], [0.66, 1.8, 0.03], "#5f8cc4");
      for (const y of [1.55, 1.63, 1.71]) shapes.box([0.33, y, 0.015], [0.4, 0.03, 0.01], INK);
      return shapes.box([0.56, 1, 0.03], [0.04, 0.2, 0.04], PALE);
    },
  },
};
