import { type BufferGeometry, CylinderGeometry, SphereGeometry } from "three";
import { type Point, ring, Shapes } from "../render/shapes";
import type { FurnitureSort } from "./format";

const IRON = "#3b4657";
const POST = new CylinderGeometry(0.4, 0.58, 1, 6);
const DRUM = new CylinderGeometry(0.5, 0.5, 1, 8);
const DISC = new CylinderGeometry(0.5, 0.5, 1, 12).rotateX(Math.PI / 2);
const DOME = new SphereGeometry(0.5, 8, 2, 0, 2 * Math.PI, 0, Math.PI / 2);
/** How far out from its post a lamp's bulb is, and how far under its top. */
export const BULB = { out: 1.37, drop: 0.13 };

/** The height of the box that each sort collides as. */
export const FURNITURE_HEIGHTS: Record<FurnitureSort, number> = {
  lamp: 6,
  sign: 2.6,
  hydrant: 0.8,
  bin: 1,
  bollard: 0.95,
  mailbox: 1.3,
};

/** An unlit street lamp, around the middle of its post. */
export function addLamp(shapes: Shapes, [width, height, depth]: Point, color = IRON): Shapes {
  const top = height / 2;
  return shapes
    .solid(POST, [0, 0, 0], color, [width * 0.75, height, depth * 0.75])
    .solid(POST, [0, 0.35 - top, 0], color, [width * 1.1, 0.7, depth * 1.1])
    .box([0, top, 0.5], [0.1, 0.1, 1.2], color)
    .box([0, top, 1.35], [0.36, 0.14, 0.75], color)
    .box([0, top - 0.11, BULB.out], [0.28, 0.1, 0.58], "#e8e6da");
}

const MODELS: Record<FurnitureSort, (shapes: Shapes) => Shapes> = {
  lamp: (shapes) => addLamp(shapes, [0.2, FURNITURE_HEIGHTS.lamp, 0.2]),
  sign: (shapes) =>
    shapes
      .solid(DRUM, [0, 0, 0], "#8d96a3", [0.08, 2.6, 0.08])
      .solid(DISC, [0, 0.98, 0], "#f6f4ee", [0.68, 0.68, 0.09])
      .solid(DISC, [0, 0.98, 0], "#d8352b", [0.6, 0.6, 0.11])
      .box([0, 0.98, 0], [0.44, 0.11, 0.13], "#f6f4ee"),
  hydrant: (shapes) =>
    shapes
      .solid(DRUM, [0, -0.07, 0], "#d8352b", [0.25, 0.66, 0.25])
      .solid(DRUM, [0, -0.37, 0], "#a82620", [0.35, 0.06, 0.35])
      .solid(DRUM, [0, 0.24, 0], "#a82620", [0.33, 0.05, 0.33])
      .solid(DOME, [0, 0.26, 0], "#d8352b", [0.27, 0.28, 0.27])
      .solid(DISC, [0, 0.07, 0.1], "#e9e4d6", [0.14, 0.14, 0.16])
      .box([0, 0.09, 0], [0.4, 0.09, 0.09], "#e9e4d6"),
  bin: (shapes) =>
    shapes
      .loft([ring(-0.5, 0.22, -0.22, 0.22, 0.08), ring(0.36, 0.27, -0.27, 0.27, 0.1)], "#2f6b4a")
      .loft([ring(0.36, 0.29, -0.29, 0.29, 0.1), ring(0.5, 0.22, -0.22, 0.22, 0.08)], "#24503a")
      .box([0, 0.22, 0], [0.26, 0.12, 0.55], "#11161c"),
  bollard: (shapes) =>
    shapes
      .solid(DRUM, [0, -0.045, 0], IRON, [0.2, 0.86, 0.2])
      .solid(DRUM, [0, 0.24, 0], "#f7bd1e", [0.215, 0.12, 0.215])
      .solid(DOME, [0, 0.385, 0], IRON, [0.2, 0.18, 0.2]),
  mailbox: (shapes) =>
    shapes
      .box([0, -0.5, 0], [0.4, 0.3, 0.32], IRON)
      .box([0, 0.03, 0], [0.55, 0.76, 0.45], "#2560b8")
      .solid(DISC, [0, 0.41, 0], "#2560b8", [0.55, 0.48, 0.449])
      .box([0, 0.36, 0.22], [0.36, 0.06, 0.03], "#11161c")
      .box([0, 0.02, 0.22], [0.26, 0.18, 0.02], "#f6f4ee"),
};

/** A piece of furniture, around the middle of its box. */
export function furnitureModel(sort: FurnitureSort): BufferGeometry {
  return MODELS[sort](new Shapes()).geometry();
}
