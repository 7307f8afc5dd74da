import type { Rotation, Vector } from "@tickhost/sdk";
import type { WalkingInput } from "./page/walking";

export interface Pose {
  pos: Vector;
  rot: Rotation;
}

export interface Box extends Pose {
  half: Vector;
  color: string | null;
}

export interface TriangleMesh {
  vertices: Vector[];
  triangles: [number, number, number][];
  color: string | null;
}

export interface Trigger extends Pose {
  name: string;
  half: Vector;
}

/** The collision of the scenery, or of one body in its own frame. */
export interface Shapes {
  boxes: Box[];
  meshes: TriangleMesh[];
}

export interface Prefab {
  name: string;
  /** In the frame of body 0. */
  triggers: Trigger[];
  /** `origin` is where a body's own origin lies in the prefab's frame. */
  bodies: (Shapes & { name: string; origin: Vector })[];
}

/** The `scene` of a `welcome` or of a `level`. */
export interface KitScene extends Shapes {
  name: string;
  /** A glTF file beside the page, to draw in place of the collision. */
  art: string | null;
  triggers: Trigger[];
  prefabs: Prefab[];
}

export interface Player {
  id: number;
  kind: "player";
  seat: number;
  /** The feet, or the torso while `down` is above 0. */
  pos: Vector;
  yaw: number;
  /** The velocity that it tries for, whatever it stands on. */
  wish: Vector;
  grounded: boolean;
  /** How many more ticks it is a ragdoll. */
  down: number;
  /** The held body, or 0, and the held point in that body's frame. */
  grip: number;
  grip_at: Vector;
  /** The body that a grab would take. Only the local player has it. */
  reach: number;
  warps: number;
}

export interface Body extends Pose {
  id: number;
  kind: "body";
  prefab: number;
  part: number;
  /** The player whose ragdoll it belongs to, or 0. */
  person: number;
}

export interface Joint {
  id: number;
  kind: "joint";
  sort: "fixed" | "hinge" | "ball" | "rope" | "spring";
  /** Bodies, and an anchor in the frame of each. `a` is 0 for the world. */
  a: number;
  b: number;
  pos_a: Vector;
  pos_b: Vector;
}

/** The fields and kinds that the kit draws. A room holds others, so test for the kind wanted. */
export type Entities = ReadonlyMap<number, Player | Body | Joint>;

/** A cosmetic event. `Own` is the game's. An `impulse` is in N·s, and a snap is a joint breaking. */
export type KitEvent<Own = unknown> =
  | { impact: { pos: Vector; impulse: number } }
  | { snap: { pos: Vector } }
  | "grab"
  | "throw"
  | "fall"
  | { game: Own };

export type KitPress = "jump" | "grab" | "throw" | "flop";

/** What the kit's view needs of a game's types. */
export interface KitGame {
  entity: { id: number; kind: string };
  input: WalkingInput;
  press: KitPress;
  command: unknown;
  event: unknown;
  message: unknown;
}
