import type { Vector } from "@tickhost/sdk";

export type Role = "tank" | "healer" | "damage";
export type Slot = `${"tank" | "healer"}${1 | 2}` | `damage${1 | 2 | 3 | 4}`;
export type Phase = "lobby" | "countdown" | "fight" | "cleared" | "wiped";

/** Numbers such as `mechanic` are places in the current encounter. Times are on the room's `time`. */
export interface Room {
  kind: "room";
  id: number;
  encounter: number;
  strategy: number;
  /** Counted from 1. Zero is the beginning. */
  section: number;
  keep_seed: boolean;
  host: number;
  phase: Phase;
  paused: boolean;
  pulls: number;
  time: number;
  starts: number;
  ended: number;
  warps: number;
}

export interface Pin {
  kind: "pin";
  id: number;
  choice: number;
  options: number[];
}

export interface Raider {
  kind: "raider";
  id: number;
  slot: Slot;
  human: boolean;
  seat: number;
  pos: Vector;
  yaw: number;
  control: "free" | "bot" | "compelled" | "pushed" | "falling" | "dead";
  speed: number;
  health: number;
  max_health: number;
  statuses: number[];
  stacks: number[];
  /** In hundredths of a second. */
  status_ends: number[];
  sprint_ends: number;
  sprint_ready: number;
  brace_ends: number;
  brace_ready: number;
  provoke_ready: number;
  warps: number;
}

export interface Boss {
  kind: "boss";
  id: number;
  index: number;
  pos: Vector;
  yaw: number;
  aggro: number;
  /** A step of the timeline, counted from 1, or zero. */
  cast: number;
  cast_starts: number;
  cast_ends: number;
}

export interface Area {
  kind: "area";
  id: number;
  mechanic: number;
  pos: Vector;
  yaw: number;
  follows: number;
  offset: Vector;
  boss: number;
  target: number;
  partner: number;
  number: number;
  soakers: number;
  starts: number;
  resolves: number;
  lasting: boolean;
}

export interface RaidInput {
  move_x: number;
  move_z: number;
  face: number | null;
  autopilot: boolean;
}

export type RaidPress = "jump" | "sprint" | "brace" | "provoke" | "start";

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
  entity: Room | Pin | Raider | Boss | Area;
  input: RaidInput;
  press: RaidPress;
  command: RaidCommand;
  event: RaidEvent;
  /** Why a command was refused. */
  message: string;
}
