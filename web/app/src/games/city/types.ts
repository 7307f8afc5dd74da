import type { Rotation, Vector } from "@tickhost/sdk";

export interface Player {
  id: number;
  kind: "player";
  seat: number;
  /** A vehicle's id, or 0. With a ride, `pos` and `yaw` are in that vehicle's frame. */
  ride: number;
  stance: "foot" | "entering" | "seated" | "leaving";
  /** The feet. */
  pos: Vector;
  yaw: number;
  vel: Vector;
  grounded: boolean;
  prompt: "none" | "get_in" | "get_out";
}

/** What every loose body has. */
export interface Body {
  id: number;
  pos: Vector;
  rot: Rotation;
  vel: Vector;
  spin: Vector;
}

export interface Vehicle extends Body {
  kind: "vehicle";
  /** The front wheels' angle, positive to the left. */
  steer: number;
  throttle: number;
  handbrake: boolean;
  driver: number;
  paint: number;
  skid: boolean;
  resting: boolean;
}

export interface Crate extends Body {
  kind: "crate";
  size: number;
}

/** The room's clock. It is nowhere. */
export interface Clock {
  id: number;
  kind: "clock";
  /** Since midnight. */
  minute: number;
}

/** The kinds that the page draws. A room may hold others, so always test for the kind wanted. */
export type CityEntity = Player | Vehicle | Crate | Clock;
export type Entities = ReadonlyMap<number, CityEntity>;

export interface CityInput {
  /** The wished walking direction in world space, of length up to 1. */
  move_x: number;
  move_z: number;
  run: boolean;
  throttle: number;
  /** Positive to the left. */
  steer: number;
  handbrake: boolean;
}

export type CityPress = "jump" | "interact" | "reset";

export interface CityEvent {
  /** `strength` is the speed of the impact. */
  crash?: { pos: Vector; strength: number };
}

export interface City {
  entity: CityEntity;
  input: CityInput;
  press: CityPress;
  command: never;
  event: CityEvent;
  message: unknown;
}
