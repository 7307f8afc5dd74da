import type { Vector } from "@tickhost/sdk";
import type * as Schema from "./entities";

export type Player = Schema.PlayerEntity;
export type Vehicle = Schema.VehicleEntity;
export type Crate = Schema.CrateEntity;
export type Clock = Schema.ClockEntity;
export type Piece = Schema.PieceEntity;
export type Lift = Schema.LiftEntity;
export type Strip = Schema.StripEntity;
/** What every loose body has. */
export type Body = Pick<Vehicle | Crate | Piece, "id" | "pos" | "rot" | "vel" | "spin">;

export type CityEntity = Schema.Entity;
export type Entities = ReadonlyMap<number, CityEntity>;
export type CityInput = Schema.Input;
export type CityPress = Schema.Press;

export interface CityEvent {
  /** `strength` is the speed of the impact. */
  crash?: { pos: Vector; strength: number };
  /** A vehicle exploded. */
  blast?: { pos: Vector; radius: number };
  /** A person was hit by a vehicle, or by the ground, at the speed `strength`. */
  thud?: { pos: Vector; strength: number };
  /** A tyre burst. */
  pop?: { pos: Vector };
  /** A piece of furniture came loose. */
  snap?: { pos: Vector };
}

export interface City {
  entity: CityEntity;
  input: CityInput;
  press: CityPress;
  command: never;
  event: CityEvent;
  message: unknown;
}
