// Generated from the schema of wilds by its `types` command.

export interface PlayerEntity {
  id: number;
  kind: "player";
  seat: number;
  pos: [x: number, y: number, z: number];
  yaw: number;
  vel: [x: number, y: number, z: number];
  grounded: boolean;
  swimming: boolean;
  wish: [x: number, y: number, z: number];
  warps: number;
}

export interface PetEntity {
  id: number;
  kind: "pet";
  owner: number;
  chassis: "walker" | "rover" | "crawler";
  pace: "rest" | "follow" | "sprint";
  pos: [x: number, y: number, z: number];
  yaw: number;
  vel: [x: number, y: number, z: number];
  warps: number;
}

export interface PropEntity {
  id: number;
  kind: "prop";
  sort: "crate" | "bale" | "log";
  size: [x: number, y: number, z: number];
  pos: [x: number, y: number, z: number];
  rot: [x: number, y: number, z: number, w: number];
  vel: [x: number, y: number, z: number];
  spin: [x: number, y: number, z: number];
  resting: boolean;
  warps: number;
}

export interface CapsEntity {
  id: number;
  kind: "caps";
  per_player: number;
  total: number;
}

export type Entity = PlayerEntity | PetEntity | PropEntity | CapsEntity;

export type Press = "jump";

export interface Input {
  move_x: number;
  move_z: number;
  run: boolean;
}
