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
  furniture?: Furniture[];
  benches?: Placed[];
  ladders?: Ladder[];
  lifts?: Lift[];
  escalators?: Escalator[];
  doors?: Doorway[];
  stations?: StationSite[];
  people?: Figure[];
  zones?: Zone[];
  role_spawns?: RoleSpawn[];
  cameras?: CameraSite[];
  race_gates?: RaceGate[];
  drives_on_left?: boolean;
}

/** The newest format that this page can draw. */
const FORMAT_VERSION = 1;

/** Throws if the text is not a level of a format that this page knows, as a recording's may not be. */
export function parseLevel(text: string): Level {
  const level = Object(JSON.parse(text));
  if (level.version > FORMAT_VERSION) throw new Error("Its level is of a newer format.");
  if (typeof level.name !== "string" || !Array.isArray(level.spawns)) {
    throw new Error("Its level has no name or no spawns.");
  }
  return level;
}

export type Look =
  | "plain"
  | "grass"
  | "pavement"
  | "building"
  | "house"
  | "tree"
  | "lamp"
  | "hazard"
  | "water"
  | "lava"
  | "mud";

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
  windows?: boolean;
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
  /** Whether traffic goes only from its first point to its last. */
  one_way?: boolean;
}

/** Something that stands on the ground at `pos`. */
export interface Placed {
  pos: Vector;
  yaw_deg?: number;
}

export type FurnitureSort = "lamp" | "sign" | "hydrant" | "bin" | "bollard" | "mailbox";

export interface Furniture extends Placed {
  sort: FurnitureSort;
}

/** Its wall is ahead, through `pos`. */
export interface Ladder extends Placed {
  height: number;
}

/** `pos` is the middle of its platform's top, at its lowest stop. */
export interface Lift extends Placed {
  size: [width: number, depth: number];
  /** The heights of its other stops above that one, from the lowest up. */
  stops: number[];
}

/** It rises along its own +Z, from the middle of its lower end. */
export interface Escalator extends Placed {
  size: [width: number, rise: number, run: number];
  down?: boolean;
}

/** Shut, it reaches from its hinge at `pos` along its own +X. */
export interface Doorway extends Placed {
  sort?: "door" | "gate" | "barrier";
  name?: string;
  size: [width: number, height: number];
  /** The tag of the items that unlock it. */
  key?: string;
  keypad?: boolean;
}

export type StationSort =
  | "crate"
  | "locker"
  | "kiosk"
  | "keypad"
  | "cash_machine"
  | "vending_machine"
  | "shop"
  | "pump"
  | "garage";

/** It is used from its own +Z side. */
export interface StationSite extends Placed {
  sort: StationSort;
  name?: string;
}

/** A person whom no player plays. */
export interface Figure extends Placed {
  role: string;
  name?: string;
}

/** A box in which other rules hold. `pos` is the middle of its floor. */
export interface Zone extends Placed {
  sort?: "safe" | "guarded" | "restricted";
  size: Vector;
}

/** Where those appear who are not new players. */
export interface RoleSpawn extends Placed {
  role: "hospital" | "police" | "traffic" | "guard";
}

/** `pos` is its lens, and its yaw the middle of its sweep. */
export interface CameraSite extends Placed {
  name?: string;
  /** How far it turns to each side. */
  sweep_deg?: number;
}

/** It is driven through along its own +Z. */
export interface RaceGate extends Placed {
  width: number;
}
