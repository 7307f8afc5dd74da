import { CylinderGeometry, Mesh } from "three";
import type { RaceGate } from "../../../level/format";
import { lamplit } from "../../../render/exposed";
import { Shapes } from "../../../render/shapes";
import { frameOf } from "../amenities/placing";
import { boardsOf } from "../amenities/signs";

/** It clears a lorry. */
const HEIGHT = 5.6;
const SQUARE = 0.45;
const POST = new CylinderGeometry(0.16, 0.16, 1, 8);
const [LIGHT, DARK, ORANGE] = ["#f6f4ee", "#15181e", "#ff7f24"];

/** A course's arches as one mesh, and their numbers as another. The first is chequered. */
export function raceGatesOf(gates: readonly RaceGate[]): Mesh[] {
  const numbers = boardsOf(
    gates.map((site, index) => ({
      site,
      text: index ? `Gate ${index + 1}` : "Start",
      y: HEIGHT + 2 * SQUARE + 0.5,
      width: 4,
    })),
  );
  if (!numbers) return [];
  const shapes = new Shapes();
  gates.forEach((gate, index) =>
    addArch(shapes.within(frameOf(gate)), gate.width, index ? ORANGE : DARK),
  );
  return [Object.assign(new Mesh(shapes.geometry(), lamplit()), { castShadow: true }), numbers];
}

function addArch(shapes: Shapes, width: number, color: string): void {
  const stripe = (count: number) => (count % 2 ? LIGHT : color);
  for (const x of [-width / 2, width / 2]) {
    // The lowest band is under the ground, unless that slopes.
    for (let band = 0; band < 8; band++) shapes.solid(POST, [x, band - 1, 0], stripe(band));
  }
  const columns = Math.ceil(width / SQUARE);
  const step = width / columns;
  for (let column = 0; column < columns; column++) {
    for (const row of [0, 1]) {
      const middle = [(column + 0.5) * step - width / 2, HEIGHT + (row + 0.5) * SQUARE, 0] as const;
      shapes.box(middle, [step, SQUARE, 0.06], stripe(column + row));
    }
  }
}
