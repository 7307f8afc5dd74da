import { Matrix4 } from "three";
import type { VehicleModel } from "../models/vehicle-model";
import { bodyPose } from "../poses";
import { shapeOf } from "../shapes";
import type { Vehicle } from "../types";
import { lean } from "./lean";
import { conditionOf } from "./state";

/** A vehicle as it is drawn in one frame. */
export interface Placed {
  vehicle: Vehicle;
  model: VehicleModel;
  /** From its model's frame to the world's. */
  pose: Matrix4;
  /** From the camera. */
  distance: number;
  /** The set of its lamps that are lit. */
  lamps: number;
}

/** The share of a wheel's radius that is left once its tyre has burnt away. */
export const BARE_RIM = 0.66;
const step = new Matrix4();

/** How far a vehicle's body has come down, for want of tyres. */
export function sagOf(vehicle: Vehicle): number {
  if (conditionOf(vehicle) !== "burnt") return 0;
  return Math.min(...shapeOf(vehicle).wheels_m) * (1 - BARE_RIM);
}

export function modelPose(vehicle: Vehicle, out: Matrix4): Matrix4 {
  const drop = shapeOf(vehicle).ride_height_m + sagOf(vehicle);
  return bodyPose(vehicle, out).multiply(
    step.makeRotationZ(lean(vehicle)).setPosition(0, -drop, 0),
  );
}
