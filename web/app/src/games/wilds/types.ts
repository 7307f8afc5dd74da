import type { Vector } from "@tickhost/sdk";
import type * as Schema from "./entities";

export type Player = Schema.PlayerEntity;
export type Pet = Schema.PetEntity;
export type Prop = Schema.PropEntity;
export type Caps = Schema.CapsEntity;

export type WildsEntity = Schema.Entity;
export type Entities = ReadonlyMap<number, WildsEntity>;

export type Chassis = Pet["chassis"];
export const CHASSIS = ["walker", "rover", "crawler"] as const satisfies Chassis[];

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
  input: Schema.Input;
  press: Schema.Press;
  command: Command;
  event: WildsEvent;
  message: Refusal;
}
