import { Euler, Matrix4 } from "three";

const joint = new Matrix4();
const turn = new Euler();

/** Sets `out` to a joint at an offset from its parent, turned about X, Y and Z. */
export function attach(
  out: Matrix4,
  parent: Matrix4,
  x: number,
  y: number,
  pitch = 0,
  yaw = 0,
  roll = 0,
): Matrix4 {
  joint.makeRotationFromEuler(turn.set(pitch, yaw, roll)).setPosition(x, y, 0);
  return out.multiplyMatrices(parent, joint);
}
