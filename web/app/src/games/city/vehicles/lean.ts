import { clamp } from "../../../math";
import { shapeOf } from "../shapes";
import type { Vehicle } from "../types";

const GRAVITY_M_S2 = 9.81;
const MOST_LEAN_RAD = 0.7;
/** A true lean would put the footrests through the road. */
const SHARE_SHOWN = 0.7;

/**
 * How far a two-wheeler is drawn leaning, in radians about its +Z, through the line where it meets
 * the ground. A left turn is negative. It follows from the steering, which far vehicles have too.
 */
export function lean(vehicle: Vehicle): number {
  const { two_wheeler, axles_m } = shapeOf(vehicle);
  if (!two_wheeler) return 0;
  const [x, , z] = vehicle.vel;
  const sideways = ((x * x + z * z) * Math.tan(vehicle.steer)) / (axles_m[0] - axles_m[1]);
  return clamp(-Math.atan(sideways / GRAVITY_M_S2) * SHARE_SHOWN, -MOST_LEAN_RAD, MOST_LEAN_RAD);
}
