import { MathUtils, Matrix4 } from "three";
import type { Placed } from "../../../level/format";

export function frameOf({ pos, yaw_deg = 0 }: Placed): Matrix4 {
  return new Matrix4().makeRotationY(MathUtils.degToRad(yaw_deg)).setPosition(...pos);
}
