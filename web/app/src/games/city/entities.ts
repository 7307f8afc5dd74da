// Generated from the schema of city by its `types` command.

export interface PlayerEntity {
  id: number;
  kind: "player";
  seat: number;
  ride: number;
  stance:
    | "foot"
    | "approaching"
    | "jacking"
    | "entering"
    | "seated"
    | "leaving"
    | "bailing"
    | "cover"
    | "bench"
    | "ladder";
  place: number;
  door: number;
  hostile: boolean;
  spot: number;
  beat_ticks: number;
  crouched: boolean;
  pos: [x: number, y: number, z: number];
  yaw: number;
  vel: [x: number, y: number, z: number];
  grounded: boolean;
  wish: [x: number, y: number, z: number];
  prompt:
    | "none"
    | "get_in"
    | "ride_along"
    | "carjack"
    | "get_out"
    | "bail_out"
    | "sit"
    | "stand_up"
    | "climb"
    | "let_go";
  depth: "dry" | "wading" | "swimming";
  health: number;
  status: "awake" | "stunned" | "knocked_out" | "asleep" | "down" | "dead";
  status_ticks: number;
  blame: number;
  stamina: number;
  winded: boolean;
  respawns: boolean;
  respawn_pos: [x: number, y: number, z: number];
  respawn_yaw: number;
  warps: number;
}

export interface VehicleEntity {
  id: number;
  kind: "vehicle";
  class:
    | "compact"
    | "sedan"
    | "wagon"
    | "sports"
    | "muscle"
    | "supercar"
    | "suv"
    | "buggy"
    | "van"
    | "truck"
    | "rig"
    | "motorbike"
    | "police"
    | "taxi"
    | "bus"
    | "ambulance"
    | "fire_truck"
    | "garbage_truck"
    | "pickup"
    | "limo"
    | "scooter"
    | "ice_cream_van"
    | "tractor";
  pursuit: boolean;
  towed_by: number;
  trailer: number;
  pos: [x: number, y: number, z: number];
  rot: [x: number, y: number, z: number, w: number];
  vel: [x: number, y: number, z: number];
  spin: [x: number, y: number, z: number];
  steer: number;
  wheel: number;
  throttle: number;
  handbrake: boolean;
  driver: number;
  paint: number;
  skid: boolean;
  wheelspin: boolean;
  airborne: boolean;
  flats: number;
  boosting: boolean;
  boost: number;
  siren: boolean;
  health: number;
  condition: "sound" | "wrecked" | "flooded" | "burnt";
  burning: boolean;
  fire_ticks: number;
  blame: number;
  resting: boolean;
  reset_ticks: number;
  reset_pos: [x: number, y: number, z: number];
  reset_rot: [x: number, y: number, z: number, w: number];
  warps: number;
}

export interface ClockEntity {
  id: number;
  kind: "clock";
  minute: number;
  cloud: number;
  rain: number;
  snow: number;
  wet: number;
  snow_cover: number;
}

export interface PieceEntity {
  id: number;
  kind: "piece";
  index: number;
  pos: [x: number, y: number, z: number];
  rot: [x: number, y: number, z: number, w: number];
  vel: [x: number, y: number, z: number];
  spin: [x: number, y: number, z: number];
  resting: boolean;
}

export interface LiftEntity {
  id: number;
  kind: "lift";
  index: number;
  pos: [x: number, y: number, z: number];
  yaw: number;
  vel: [x: number, y: number, z: number];
}

export interface StripEntity {
  id: number;
  kind: "strip";
  pos: [x: number, y: number, z: number];
  yaw: number;
  length: number;
  full_length: number;
  thrown: boolean;
}

export interface CrateEntity {
  id: number;
  kind: "crate";
  pos: [x: number, y: number, z: number];
  rot: [x: number, y: number, z: number, w: number];
  vel: [x: number, y: number, z: number];
  spin: [x: number, y: number, z: number];
  size: number;
  resting: boolean;
  warps: number;
}

export type Entity =
  PlayerEntity | VehicleEntity | ClockEntity | PieceEntity | LiftEntity | StripEntity | CrateEntity;

export type Press = "jump" | "interact" | "reset" | "ride" | "cover";

export interface Input {
  boost: boolean;
  handbrake: boolean;
  move_x: number;
  move_z: number;
  run: boolean;
  siren: boolean;
  steer: number;
  throttle: number;
}
