import type { Vector } from "@tickhost/sdk";

/** The drawn parts of a level file. The `tickhost-level` crate defines and checks the format. */
export interface Level {
  name: string;
  credit?: string;
  spawns: { pos: Vector }[];
  boxes?: Block[];
  ramps?: Block[];
  meshes?: TriangleMesh[];
  heightfields?: Heightfield[];
  roads?: Road[];
}

export type Look =
  "plain" | "grass" | "pavement" | "building" | "house" | "tree" | "lamp" | "hazard" | "water";

export interface Block {
  pos: Vector;
  size: Vector;
  yaw_deg?: number;
  pitch_deg?: number;
  look?: Look;
  color?: string;
}

export interface TriangleMesh {
  vertices: Vector[];
  triangles: [number, number, number][];
  /** None, one for the mesh, or one for each triangle. */
  colors?: string[];
}

export interface Heightfield {
  pos: Vector;
  cell: number;
  columns: number;
  heights: number[];
  color?: string;
}

export interface Road {
  points: Vector[];
  width: number;
}
