import type { Vector } from "@tickhost/sdk";
import type * as Schema from "./entities";

export type Room = Schema.RoomEntity;
export type Pin = Schema.PinEntity;
export type Raider = Schema.RaiderEntity;
export type Boss = Schema.BossEntity;
export type Area = Schema.AreaEntity;

export type Role = "tank" | "healer" | "damage";
export type Slot = Raider["slot"];
export type Phase = Room["phase"];

export interface RaidInput extends Schema.Input {
  face: number | null;
}

export type RaidPress = Schema.Press;

export type RaidCommand =
  | "start"
  | "stop"
  | { claim: Slot | null }
  | { encounter: number }
  | { strategy: number }
  | { section: number }
  | { pin: { choice: number; options: number[] } }
  | { keep_seed: boolean }
  | { pause: boolean };

export interface Mishap {
  slot: Slot;
  seat: number | null;
  by: string;
  time_s: number;
  damage?: number;
}

/** It has one of these keys. */
export interface RaidEvent {
  pull_started?: { number: number; encounter: string };
  pull_ended?: { cleared: boolean; time_s: number };
  say?: { text: string };
  burst?: { mechanic: number; pos: Vector; yaw: number };
  damage?: { amount: number };
  avoidable_hit?: Mishap;
  death?: Mishap;
}

export interface Raid {
  entity: Schema.Entity;
  input: RaidInput;
  press: RaidPress;
  command: RaidCommand;
  event: RaidEvent;
  /** Why a command was refused. */
  message: string;
}
