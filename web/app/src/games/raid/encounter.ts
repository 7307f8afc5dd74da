import type { Role, Slot } from "./types";

/** `[x, z]`, where x is east and z is south. */
export type Point = [x: number, z: number];
export type Who = Slot | Role | "support";
export type Direction = "forward" | "right" | "back" | "left";

/** As it lies when it faces north. */
export type Shape =
  | { circle: { radius: number } }
  | { donut: { inner: number; outer: number } }
  | { cone: { radius: number; angle: number } }
  | { rectangle: { width: number; length: number; ahead: boolean } }
  | { polygon: Point[] };

export interface Tile {
  shape: Shape;
  at: Point;
  /** Degrees clockwise from north. */
  facing: number;
}

export interface Effect {
  set_health: number | null;
  damage: number;
  split: boolean;
  heal: number;
  knockback: number;
  along: boolean;
  remove: string[];
  apply: string[];
  start: string[];
  avoidable: boolean;
}

/** What the level has by id. */
export interface Named {
  id: string;
  name: string;
}

export interface Mechanic extends Named {
  target: object | null;
  tether: boolean;
  chain: number | null;
  shape: Shape | null;
  from: "arena" | "boss" | "target" | "target_facing" | "here" | null;
  aim: boolean;
  gaze: "look_away" | "look_at" | null;
  lie: boolean;
  shows: Shape | null;
  lock: number | null;
  last: number;
  travel: number;
  on_hit: Effect;
  on_target: Effect | null;
  need: { count: number; roles: Who[] } | null;
}

export interface Status extends Named {
  description: string;
  duration: number;
  good: boolean;
  sleep: boolean;
  confusion: boolean;
  march: Direction | null;
  on_move: Effect | null;
  on_expiry: Effect | null;
}

/** The parts of an encounter that the page draws from. Its maps are lists, in their order. */
export interface Encounter {
  name: string;
  description: string;
  duration: number;
  floor: Tile[];
  waymarks: [label: string, at: Point][];
  bosses: (Named & { radius: number | null })[];
  statuses: Status[];
  choices: [id: string, options: (string | number)[]][];
  mechanics: Mechanic[];
  sections: { name: string; at: number }[];
  timeline: { cast: { name: string } | null }[];
  strategies: Named[];
}

type ById<T> = Record<string, Omit<T, keyof Named> & { name?: string | null }>;
type Lists = "bosses" | "statuses" | "mechanics" | "strategies";
type Written = Omit<Encounter, Lists | "floor" | "waymarks" | "choices"> & {
  [List in Lists]: ById<Encounter[List][number]>;
} & {
  arena: { floor: Tile[]; waymarks: Record<string, Point> };
  choices: Record<string, (string | number)[]>;
};

const STRING = /"(?:[^"\\]|\\.)*"(\s*:)?/g;

/** Throws if it is no list of encounters. */
export function parseEncounters(level: string): Encounter[] {
  // An object would put keys that are whole numbers first, so those get a "#" in front.
  const guarded = level.replace(STRING, (text, colon) =>
    colon && /^"[\d#]/.test(text) ? `"#${text.slice(1)}` : text,
  );
  const { encounters } = JSON.parse(guarded) as { encounters?: Written[] };
  if (!encounters?.length) throw new Error("It has no encounters.");
  return encounters.map(({ arena, ...it }) => ({
    ...it,
    floor: arena.floor,
    waymarks: entries(arena.waymarks),
    choices: entries(it.choices),
    bosses: named(it.bosses),
    statuses: named(it.statuses),
    mechanics: named(it.mechanics),
    strategies: named(it.strategies),
  }));
}

function entries<T>(map: Record<string, T>): [string, T][] {
  return Object.entries(map).map(([key, value]) => [key.replace(/^#/, ""), value]);
}

function named<T extends { name?: string | null }>(map: Record<string, T>) {
  return entries(map).map(([id, it]) => ({ ...it, id, name: it.name ?? id }));
}
