import type { Client } from "./client.js";
import type { Entity } from "./entities.js";
import type { GameTypes } from "./events.js";
import type { Note } from "./replay/recording.js";
import type { Field, Schema, Vector } from "./schema.js";

/** A cosmetic event, such as a crash. */
export interface GameEvent<G extends GameTypes = GameTypes> {
  tick: number;
  entity: number;
  event: G["event"];
}

/** What there is to draw now. */
export interface Frame<G extends GameTypes = GameTypes> {
  /** By id. The next frame overwrites them. */
  entities: ReadonlyMap<number, G["entity"]>;
  /** Those that came due since the last frame. A seek passes over its events. */
  events: readonly GameEvent<G>[];
  /** The tick that is drawn, for what follows from it. It may be between two. */
  tick: number;
  /** The game's time since the last frame, for animation. It is 0 in a pause. */
  gameDtS: number;
  /** Whether this frame does not follow on from the last, so that trails and effects must go. */
  cut: boolean;
}

/** What only a seated player has. */
export type Controls<G extends GameTypes = GameTypes> = Pick<
  Client<G>,
  "setInput" | "press" | "command" | "on" | "run"
>;

/** What only a replay has. */
export interface Review<G extends GameTypes = GameTypes> {
  readonly tickHz: number;
  /** The playhead. It may be between two ticks. */
  readonly tick: number;
  /** In order of tick. It is another array each time that the timeline has loaded or grown. */
  readonly notes: readonly Note<G>[];
  /** Moves the playhead. A replay that was playing plays on. */
  seek(tick: number): void;
  /** Pauses just after a note took effect. */
  jumpTo(note: Pick<Note, "view_tick">): void;
}

/** What a game's view draws from, whether it is played, watched live or replayed. */
export interface Source<G extends GameTypes = GameTypes> {
  readonly game: string;
  /** The level, as JSON. */
  readonly level: string;
  /** What the game says of the room besides its level. A replay has none. */
  readonly scene?: unknown;
  /** The ticks in a second, for fields that count them. */
  readonly tickHz: number;
  /** The name in each taken seat. */
  readonly names: ReadonlyMap<number, string>;
  /** The seat of the local player, or of the followed one. */
  readonly seat: number | undefined;
  /** The id of that player's entity, or 0. */
  readonly focus: number;
  readonly controls?: Controls<G> | undefined;
  readonly review?: Review<G> | undefined;
  /** Call once a frame, with the time since the last call. */
  draw(dtS: number): Frame<G>;
}

/** One field of one entity. */
export interface Reading {
  field: Field;
  value: unknown;
}

/** A source for someone with no seat. */
export interface Watchable<G extends GameTypes = GameTypes> extends Source<G> {
  /** While that seat is empty, the lowest taken one is followed. */
  follow(seat: number): void;
  /** Says where a free camera is, or that there is none. A live room sends what is near it. */
  roam(point: Vector | undefined): void;
  /** Where an entity of the last frame is in the world, if it has a `pos`. */
  locate(id: number): Vector | undefined;
  /** The public fields of an entity of the last frame, with nothing filled in. */
  inspect(id: number): Reading[] | undefined;
}

/** The wanted seat if it is taken, or else the lowest that is. */
export function seatToFollow(
  names: ReadonlyMap<number, string>,
  wanted: number | undefined,
): number | undefined {
  if (wanted !== undefined && names.has(wanted)) return wanted;
  return names.size > 0 ? Math.min(...names.keys()) : undefined;
}

export function publicReadings(entity: Entity | undefined, schema: Schema): Reading[] | undefined {
  const values = entity as Record<string, unknown> | undefined;
  return schema
    .find(({ name }) => name === entity?.kind)
    ?.fields.filter(({ audience }) => audience !== "owner" && audience !== "host")
    .map((field) => ({ field, value: values?.[field.name] }));
}
