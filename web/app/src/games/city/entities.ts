// Generated from the schema of city by its `types` command.

export interface PlayerEntity {
  id: number;
  kind: "player";
  ride: number;
  stance: "foot" | "approaching" | "jacking" | "entering" | "seated" | "leaving" | "bailing" | "cover" | "bench" | "ladder" | "working";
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
  depth: "dry" | "wading" | "swimming";
  health: number;
  status: "awake" | "stunned" | "knocked_out" | "asleep" | "down" | "dead";
  status_ticks: number;
  blame: number;
  warps: number;
  lifted: boolean;
  hand: number;
  aims: boolean;
  aim_yaw: number;
  aim_pitch: number;
  dart_ticks: number;
  safe: boolean;
  seat: number;
  prompt: "none" | "get_in" | "ride_along" | "carjack" | "get_out" | "bail_out" | "sit" | "stand_up" | "climb" | "let_go" | "unlock" | "pick_lock" | "locked" | "pick_up" | "open" | "open_trunk" | "close" | "open_door" | "close_door" | "search" | "wake" | "talk" | "use" | "hack" | "enter_code" | "fetch" | "hand" | "arrest";
  stamina: number;
  winded: boolean;
  respawns: boolean;
  respawn_pos: [x: number, y: number, z: number];
  respawn_yaw: number;
  target: number;
  service_at: number;
  cooldown_ticks: number;
  ghost_ticks: number;
  party: number;
  held: boolean;
}

export interface VehicleEntity {
  id: number;
  kind: "vehicle";
  class: "compact" | "sedan" | "wagon" | "sports" | "muscle" | "supercar" | "suv" | "buggy" | "van" | "truck" | "rig" | "motorbike" | "police" | "taxi" | "bus" | "ambulance" | "fire_truck" | "garbage_truck" | "pickup" | "limo" | "scooter" | "ice_cream_van" | "tractor";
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
  owner: "nobody" | "player" | "npc" | "mission";
  owner_id: number;
  locked: boolean;
  key: number;
  trunk_open: boolean;
  laden: boolean;
  fuelled: boolean;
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
  alarm: boolean;
  alarm_pos: [x: number, y: number, z: number];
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

export interface PedestrianEntity {
  id: number;
  kind: "pedestrian";
  ride: number;
  stance: "foot" | "approaching" | "jacking" | "entering" | "seated" | "leaving" | "bailing" | "cover" | "bench" | "ladder" | "working";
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
  depth: "dry" | "wading" | "swimming";
  health: number;
  status: "awake" | "stunned" | "knocked_out" | "asleep" | "down" | "dead";
  status_ticks: number;
  blame: number;
  warps: number;
  lifted: boolean;
  hand: number;
  aims: boolean;
  aim_yaw: number;
  aim_pitch: number;
  dart_ticks: number;
  safe: boolean;
  role: "contact" | "dummy" | "guard" | "civilian" | "driver" | "stroller" | "commuter" | "jogger" | "shopkeeper" | "dog" | "chaser" | "officer" | "target" | "vip";
  post: number;
  mood: "calm" | "waiting" | "fleeing" | "indoors" | "sniffing" | "sitting" | "suspicious" | "searching" | "chasing" | "arresting" | "passing" | "reversing" | "surrendered";
  link: number;
  goal: [x: number, y: number, z: number];
  suspicion: number;
  wants: number;
}

export interface BelongingsEntity {
  id: number;
  kind: "belongings";
  of: number;
  stacks: number[];
  slot: number;
  cash: number;
  bank: number;
  open: number;
  panel: "none" | "container" | "trunk" | "pockets" | "shop" | "cash_machine" | "keypad";
  open_stacks: number[];
  stored: number;
}

export interface PickupEntity {
  id: number;
  kind: "pickup";
  pos: [x: number, y: number, z: number];
  item: number;
  count: number;
}

export interface DoorEntity {
  id: number;
  kind: "door";
  index: number;
  pos: [x: number, y: number, z: number];
  openness: number;
  goal: number;
  clear_ticks: number;
  locked: boolean;
  code: number;
}

export interface StationEntity {
  id: number;
  kind: "station";
  index: number;
  sort: "crate" | "locker" | "kiosk" | "keypad" | "cash_machine" | "vending_machine" | "shop" | "pump" | "garage";
  pos: [x: number, y: number, z: number];
  yaw: number;
  lock: number;
  hack: boolean;
  open: boolean;
}

export interface RecordEntity {
  id: number;
  kind: "record";
  of: number;
  stars: number;
  heat: number;
  spotted: boolean;
  arrest: number;
  near_sentries: boolean;
  seen: boolean;
  trespassing: boolean;
  kills: number;
  alarms: number;
  sightings: number;
}

export interface CameraEntity {
  id: number;
  kind: "camera";
  index: number;
  pos: [x: number, y: number, z: number];
  lens: "on" | "off" | "destroyed";
  sees: number;
}

export interface JunctionEntity {
  id: number;
  kind: "junction";
  index: number;
  green: number;
}

export interface TaskEntity {
  id: number;
  kind: "task";
  seat: number;
  mission: number;
  team: number;
  score: number;
  out: boolean;
  lives: number;
  position: number;
  stage: number;
  met: number;
  timer_s: number;
  countdown_s: number;
  lines: number[];
  asks: boolean;
  offers: number[];
  passed: number;
  gates: number;
  racers: number;
}

export interface MarkerEntity {
  id: number;
  kind: "marker";
  mark: "place" | "actor" | "item" | "gate" | "next_gate";
  spot: [x: number, y: number, z: number];
  radius: number;
  on: number;
}

export interface ProjectileEntity {
  id: number;
  kind: "projectile";
  weapon: "fists" | "pistol" | "shotgun" | "rifle" | "rocket" | "grenade" | "tranquilizer";
  pos: [x: number, y: number, z: number];
  vel: [x: number, y: number, z: number];
}

export type Entity = PlayerEntity | VehicleEntity | ClockEntity | PieceEntity | LiftEntity | StripEntity | CrateEntity | PedestrianEntity | BelongingsEntity | PickupEntity | DoorEntity | StationEntity | RecordEntity | CameraEntity | JunctionEntity | TaskEntity | MarkerEntity | ProjectileEntity;

export type Press = "jump" | "interact" | "reset" | "ride" | "cover" | "fire" | "service" | "store";

export interface Input {
  aim: number[];
  aims: boolean;
  boost: boolean;
  handbrake: boolean;
  move_x: number;
  move_z: number;
  run: boolean;
  seen: number;
  siren: boolean;
  slot: number;
  steer: number;
  throttle: number;
  trigger: boolean;
}
