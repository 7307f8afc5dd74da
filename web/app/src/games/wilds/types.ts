import type { WalkingInput } from "@tickhost/kit/page";
import type { Rotation, Vector } from "@tickhost/sdk";

export const CHASSIS = ["walker", "rover", "crawler"] as const;
export type Chassis = (typeof CHASSIS)[number];

export interface Player {
  id: number;
  kind: "player";
  seat: number;
  /** The feet. A swimmer's float under the surface. */
  pos: Vector;
  yaw: number;
  vel: Vector;
  grounded: boolean;
  swimming: boolean;
}

/** Every client has every pet, however far away it is. */
export interface Pet {
  id: number;
  kind: "pet";
  /** A seat. */
  owner: number;
  chassis: Chassis;
  pace: "rest" | "follow" | "sprint";
  /** The feet. */
  pos: Vector;
  yaw: number;
  vel: Vector;
}

export interface Prop {
  id: number;
  kind: "prop";
  sort: "crate" | "bale" | "log";
  /** The full extents of its box. A log is long in Z. */
  size: Vector;
  pos: Vector;
  rot: Rotation;
}

/** The most pets that there may be. It is nowhere. */
export interface Caps {
  id: number;
  kind: "caps";
  per_player: number;
  total: number;
}

/** The kinds that the page draws. A room may hold others, so always test for the kind wanted. */
export type WildsEntity = Player | Pet | Prop | Caps;
export type Entities = ReadonlyMap<number, WildsEntity>;

export type Command = { deploy: { chassis: Chassis } } | { recall: { pet: number } } | "recall_all";

/** Why a command did nothing. */
export interface Refusal {
  cause: "player_cap" | "world_cap" | "no_room" | "not_yours";
  text: string;
}

export interface WildsEvent {
  splash?: { pos: Vector };
  deployed?: { pos: Vector };
  recalled?: { pos: Vector };
  knock?: { pos: Vector; strength: number };
}

export interface Wilds {
  entity: WildsEntity;
  input: WalkingInput;
  press: "jump";
  command: Command;
  event: WildsEvent;
  message: Refusal;
}
