import type { Vector } from "@tickhost/sdk";
import type { Zone } from "../../level/format";
import type * as Schema from "./entities";

export type Player = Schema.PlayerEntity;
export type Vehicle = Schema.VehicleEntity;
export type Crate = Schema.CrateEntity;
export type Clock = Schema.ClockEntity;
export type Piece = Schema.PieceEntity;
export type Lift = Schema.LiftEntity;
export type Strip = Schema.StripEntity;
export type Pedestrian = Schema.PedestrianEntity;
export type Belongings = Schema.BelongingsEntity;
export type Pickup = Schema.PickupEntity;
export type Door = Schema.DoorEntity;
export type Station = Schema.StationEntity;
export type PoliceRecord = Schema.RecordEntity;
export type SecurityCamera = Schema.CameraEntity;
export type Projectile = Schema.ProjectileEntity;
export type Task = Schema.TaskEntity;
export type Marker = Schema.MarkerEntity;
export type Weapon = Projectile["weapon"];
/** What every loose body has. */
export type Body = Pick<Vehicle | Crate | Piece, "id" | "pos" | "rot" | "vel" | "spin">;

export type CityEntity = Schema.Entity;
export type Entities = ReadonlyMap<number, CityEntity>;
export type CityInput = Schema.Input;
export type CityPress = Schema.Press;

export interface CityEvent {
  /** `strength` is the speed of the impact. */
  crash?: { pos: Vector; strength: number };
  /** A vehicle, a rocket or a grenade exploded. */
  blast?: { pos: Vector; radius: number };
  /** A person was hit by a vehicle, or by the ground, at the speed `strength`. */
  thud?: { pos: Vector; strength: number };
  /** A tyre burst. */
  pop?: { pos: Vector };
  /** A piece of furniture came loose. */
  snap?: { pos: Vector };
  /** A person fired, threw or punched. It `lands` if it ended on something. */
  shot?: { weapon: Weapon; from: Vector; to: Vector; lands: boolean };
  /** A person was struck by a shot or a fist. */
  wound?: { pos: Vector };
  /** The player `by` did something to the event's entity. */
  deed?: { act: Act; by: number };
}

export type Act =
  | "talk"
  | "use"
  | "hack"
  | "unlock"
  | "pick"
  | "rattle"
  | "carjack"
  | "pick_up"
  | "buy"
  | "respray"
  | "refuel"
  | "store"
  | "fetch"
  | "arrest"
  | "switch"
  | "hand"
  | "detain";

export type ChaserProfile = "easy" | "normal" | "hard";

/** Only a server with `--debug-commands` obeys these. */
export type CityDebug =
  | { chaser: { in_car: boolean; profile: ChaserProfile } }
  | { stars: number }
  | { class: Vehicle["class"] }
  | "clear";

/** A mission is counted from one, and a reply from zero. A photograph is taken in a direction. */
export type PhoneCommand =
  { accept: number } | { reply: number } | { photo: Vector } | "abandon" | "watch_next";

/** What a player does in a panel, or on the phone. */
export type CityCommand =
  | { take: { from: number; slot: number; count: number } }
  | { put: { into: number; slot: number; count: number } }
  | { move: { from: number; to: number } }
  | { use: number }
  | { drop: { slot: number; count: number } }
  | { drop_cash: number }
  | { code: number }
  | { phone: PhoneCommand }
  | { debug: CityDebug }
  | "pay_in"
  | "take_out"
  | "close";

/** How a mission has ended for a player. `reward` is what they have been paid. */
export interface Ending {
  mission: number;
  won: boolean;
  reward: number;
  reason: string;
}

/** What one player is told. */
export interface CityMessage {
  /** Their shot, punch or blast has done harm. One that is `spared` would have killed, had it been lethal. */
  hit?: { target: number; damage: number; head: boolean; fatal: boolean; spared: boolean };
  /** A line to show, as plain text. */
  notice?: string;
  ending?: Ending;
  /** They have taken a photograph, with so many of their mission's actors in it. */
  photo?: { subjects: number };
}

export interface Item {
  /** One that has been given a tag is `id:tag`. */
  id: string;
  name: string;
  /** The most in one slot. */
  stack: number;
  tags: string[];
  price: number;
  /** What is no weapon has `fists`. */
  weapon: Weapon;
  /** The health that using it gives back. */
  heals: number;
  mission: boolean;
}

/** What a room says of itself besides its level. Entities count each of these lists from one. */
export interface Description {
  items: Item[];
  /** Those that locks answer to. */
  tags: string[];
  /** A shop's prices are for its slots, a pump's for fuel, and a garage's for a respray and for storage. */
  stations: { prices: number[] }[];
  /** Those that missions put up, which are numbered on from the level's. */
  mission_stations: { name?: string | null }[];
  /** Those that the game file adds to the level's. */
  zones: Zone[];
}

export interface City {
  entity: CityEntity;
  input: CityInput;
  press: CityPress;
  command: CityCommand;
  event: CityEvent;
  message: CityMessage;
}
