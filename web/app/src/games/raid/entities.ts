// Generated from the schema of raid by its `types` command.

export interface RoomEntity {
  id: number;
  kind: "room";
  encounter: number;
  strategy: number;
  section: number;
  keep_seed: boolean;
  host: number;
  phase: "lobby" | "countdown" | "fight" | "cleared" | "wiped";
  paused: boolean;
  pulls: number;
  time: number;
  starts: number;
  ended: number;
  warps: number;
}

export interface PinEntity {
  id: number;
  kind: "pin";
  choice: number;
  options: number[];
}

export interface RaiderEntity {
  id: number;
  kind: "raider";
  slot: "tank1" | "tank2" | "healer1" | "healer2" | "damage1" | "damage2" | "damage3" | "damage4";
  human: boolean;
  seat: number;
  pos: [x: number, y: number, z: number];
  yaw: number;
  rise: number;
  control: "free" | "bot" | "compelled" | "pushed" | "falling" | "dead";
  speed: number;
  health: number;
  max_health: number;
  statuses: number[];
  stacks: number[];
  status_ends: number[];
  sprint_ends: number;
  sprint_ready: number;
  brace_ends: number;
  brace_ready: number;
  provoke_ready: number;
  warps: number;
}

export interface BossEntity {
  id: number;
  kind: "boss";
  index: number;
  pos: [x: number, y: number, z: number];
  yaw: number;
  aggro: number;
  cast: number;
  cast_starts: number;
  cast_ends: number;
  warps: number;
}

export interface AreaEntity {
  id: number;
  kind: "area";
  mechanic: number;
  pos: [x: number, y: number, z: number];
  yaw: number;
  follows: number;
  offset: [x: number, y: number, z: number];
  boss: number;
  target: number;
  partner: number;
  number: number;
  soakers: number;
  starts: number;
  resolves: number;
  lasting: boolean;
  warps: number;
}

export type Entity = RoomEntity | PinEntity | RaiderEntity | BossEntity | AreaEntity;

export type Press = "jump" | "sprint" | "brace" | "provoke" | "start";

export interface Input {
  autopilot: boolean;
  face: unknown;
  move_x: number;
  move_z: number;
}
