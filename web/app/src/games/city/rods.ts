import { type Matrix4, Vector3 } from "three";

const UP = new Vector3(0, 1, 0);
const work = new Vector3();

/** The pose that stretches a shape, one metre long on its Z axis, between two points. */
export function rodPose(from: Vector3, to: Vector3, out: Matrix4): Matrix4 {
  out
    .identity()
    .lookAt(from, to, UP)
    .scale(work.set(1, 1, from.distanceTo(to)));
  return out.setPosition(work.lerpVectors(from, to, 0.5));
}
