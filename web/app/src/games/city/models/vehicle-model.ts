import type { BufferGeometry } from "three";
import type { Point } from "../../../render/shapes";
import type { Doorway } from "./doorways";
import type { Lamp } from "./finishes";
import type { WheelStyle } from "./wheels";

/** Triangles that move together. */
export interface Panel {
  solid: BufferGeometry;
  glass: BufferGeometry | undefined;
}

export interface Hub {
  pos: Point;
  radius: number;
  width: number;
  front: boolean;
  /** The bits of a vehicle's `flats` that stand for this tyre. */
  flatBits: number;
}

/** One class of vehicle. It faces +Z, with its origin on the ground under its middle. */
export interface VehicleModel {
  /** All of it, with the doors shut. */
  whole: Panel;
  /** All but the doors. */
  shell: Panel;
  doors: { way: Doorway; panel: Panel }[];
  /** What a pursuit tune adds. */
  tune: Panel;
  wheelStyle: WheelStyle;
  hubs: Hub[];
  lamps: { lamp: Lamp; pos: Point }[];
  exhausts: Point[];
  /** The top of its engine, where smoke and fire come out. */
  engine: Point;
}
