// Generated from the schema of city by its `types` command.

export interface PlayerEntity {
  id: number;
  kind: "player";
  seat: number;
  ride: number;
  stance: "foot" | "entering" | "seated" | "leaving";
  pos: [x: number, y: number, z: number];
  yaw: number;
  vel: [x: number, y: number, z: number];
  grounded: boolean;
  wish: [x: number, y: number, z: number];
  prompt: "none" | "get_in" | "get_out";
  warps: number;
}

export interface VehicleEntity {
  id: number;
  kind: "vehicle";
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

export type Entity = PlayerEntity | VehicleEntity | ClockEntity | CrateEntity;

export type Press = "jump" | "interact" | "reset";

export interface Input {
  handbrake: boolean;
  move_x: number;
  move_z: number;
  run: boolean;
  steer: number;
  throttle: number;
}
