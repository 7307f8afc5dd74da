import { BoxGeometry, type BufferGeometry, Euler, Matrix4 } from "three";
import { type Point, Shapes } from "../../render/shapes";

const PLANKS = ["#d9a566", "#cf9755", "#dfae72", "#c99150"];
const BATTEN = "#a26c38";
const QUARTER = Math.PI / 2;
const FACE_TURNS = [
  [0, 0],
  [0, QUARTER],
  [0, 2 * QUARTER],
  [0, -QUARTER],
  [QUARTER, 0],
  [-QUARTER, 0],
] as const;

/** A crate with an edge of 1: planks in a frame, with a brace across each face. */
export function crateModel(): BufferGeometry {
  const shapes = new Shapes().box([0, 0, 0], [0.9, 0.9, 0.9], "#4f341c");
  for (const a of [-0.44, 0.44]) {
    for (const b of [-0.44, 0.44]) {
      shapes.box([a, 0, b], [0.12, 1, 0.12], BATTEN);
      shapes.box([0, a, b], [0.76, 0.12, 0.12], BATTEN).box([a, b, 0], [0.12, 0.12, 0.76], BATTEN);
    }
  }
  const brace = new BoxGeometry(1.12, 0.11, 0.03).rotateZ(Math.PI / 4);
  for (const [pitch, yaw] of FACE_TURNS) {
    shapes.within(new Matrix4().makeRotationFromEuler(new Euler(pitch, yaw, 0)));
    PLANKS.forEach((color, plank) => {
      const [low, high] = [plank * 0.19 - 0.374, plank * 0.19 - 0.196];
      const corners: Point[] = [
        [-0.4, low, 0.46],
        [0.4, low, 0.46],
        [0.4, high, 0.46],
        [-0.4, high, 0.46],
      ];
      shapes.polygon(corners, color);
    });
    shapes.solid(brace, [0, 0, 0.475], "#b47c44");
  }
  return shapes.geometry();
}
