import type { GameTypes } from "../events.js";

/** What the start of a recording says of it. */
export interface Head {
  game: string;
  sim_version: string;
  level_name: string;
  room: string | null;
  /** What it takes to see it, besides the room secret. */
  access: "public" | "link" | "token";
  /** Unix time. */
  started_ms: number | null;
  tick_hz: number;
  first_tick: number;
  last_tick: number;
  players: string[];
  /** The message of the panic that ended the room. */
  panic: string | null;
  /** The file cannot be downloaded while it is. */
  room_is_live: boolean;
}

interface FileState {
  id: string;
  bytes: number;
  /** A `live` file is still growing. */
  status: "complete" | "live" | "truncated" | "damaged" | "newer" | "unversioned";
  reason: string | null;
  format: number | null;
}

/** A recording in a list. One whose head cannot be read has none of its fields. */
export type Summary = FileState & Partial<Head>;

export interface Manifest extends FileState, Head {
  /** The level, as in a welcome. */
  level: string;
  game_file: string | null;
}

/** Something that happened. `view_tick` is the first tick that shows its effect. */
export type Note<G extends GameTypes = GameTypes> = { tick: number; view_tick: number } & (
  | { type: "event"; entity: number; event: G["event"] }
  | { type: "bookmark"; label: string }
  | { type: "joined" | "left"; seat: number; name: string }
);

export interface Timeline<G extends GameTypes = GameTypes> {
  notes: Note<G>[];
  /** The sorts of note that had more than are listed. */
  thinned: string[];
  /** Why some notes could not be read. */
  damage: string | null;
}

/** A recording's parts, from a server or from a file. */
export interface Recording {
  /** The {@link Manifest}, as JSON. */
  manifest(): Promise<string>;
  /** With `after`, the notes up to that tick may be left out. */
  timeline(after?: number): Promise<Timeline>;
  /** How far it has come. A recording that cannot grow has none. */
  summary?(): Promise<Summary>;
  /** The segment with `first <= tick < last`, or the nearest at either end. */
  segment(tick: number): Promise<Uint8Array>;
}

export function isPlayable({ status }: Pick<Summary, "status">): boolean {
  return status === "complete" || status === "live" || status === "truncated";
}

const NOTE_TYPES: readonly string[] = ["event", "bookmark", "joined", "left"];

/** A later release may write other types. */
export function isKnownNote({ type }: { type: string }): boolean {
  return NOTE_TYPES.includes(type);
}
