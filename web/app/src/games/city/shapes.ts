import table from "./shapes.json";

/** A door on a flank, at a Z, or in the middle of the back. */
export type Door = { left: number } | { right: number } | "back";
export type ShapeName = keyof typeof table;

/** A row of the simulation's table of classes. +Z is ahead, +X is left, and heights are above the ground. */
export interface Shape {
  length_m: number;
  width_m: number;
  /** The underside and the top of its body, and the top of its cabin. */
  heights_m: [under: number, belt: number, roof: number];
  cabin_m: [back: number, front: number];
  axles_m: [front: number, rear: number];
  /** Radii. */
  wheels_m: [front: number, rear: number];
  two_wheeler: boolean;
  mass_kg: number;
  drivetrain: "front" | "rear" | "all";
  top_speed_km_h: number;
  /** The driver's comes first. */
  seats: [x: number, z: number, door: Door][];
  /** The height of the sitters' feet. */
  floor_m: number;
  livery: "police" | "taxi" | "ambulance" | "fire" | null;
  features: ("light_bar" | "siren" | "roof_sign" | "ladder")[];
  hitch_m: number | null;
  /** The height of its origin. */
  ride_height_m: number;
}

/** What tells one shape from another. An old recording has neither field. */
export interface Classed {
  kind: "vehicle";
  class?: string;
  towed_by?: number;
}

export const SHAPES = table as unknown as Record<ShapeName, Shape>;

export function shapeName({ class: name = "", towed_by }: Classed): ShapeName {
  if (towed_by) return "trailer";
  return Object.hasOwn(SHAPES, name) ? (name as ShapeName) : "compact";
}

export function shapeOf(vehicle: Classed): Shape {
  return SHAPES[shapeName(vehicle)];
}
