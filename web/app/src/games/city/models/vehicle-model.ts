import type { BufferGeometry } from "three";
import type { Point } from "../../../render/shapes";

/** The parts of one kind of vehicle, in its own frame, facing +Z. */
export interface VehicleModel {
  /** White where it takes the vehicle's paint. */
  body: BufferGeometry;
  trim: BufferGeometry;
  glass: BufferGeometry;
  headlights: BufferGeometry;
  /** White, and tinted by what the driver is doing. */
  brakeLights: BufferGeometry;
  reverseLights: BufferGeometry;
  /** About the X axis, and the same from both sides. */
  wheel: BufferGeometry;
  wheelRadius: number;
  hubs: { pos: Point; steers: boolean }[];
}
