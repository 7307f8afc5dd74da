import { eventName, type Note, type Timeline } from "@tickhost/sdk";
import type { Bookmark } from "./bookmarks";

/** `own` is a bookmark of the user's, and `seat` is a player who joins or leaves. */
export type Sort = "event" | "bookmark" | "own" | "seat";

/** A point on the timeline. */
export interface Mark {
  sort: Sort;
  /** Where a jump to it lands. */
  tick: number;
  label: string;
  /** The entity that it happened to, or 0. */
  entity: number;
}

type Describe = (event: unknown) => string | undefined;

/** A timeline less the events that have these names. */
export function without(timeline: Timeline, names: readonly string[]): Timeline {
  const { notes, thinned, damage } = timeline;
  return {
    notes: notes.filter((note) => note.type !== "event" || !names.includes(eventName(note.event))),
    thinned: thinned.filter((name) => !names.includes(name)),
    damage,
  };
}

/** The notes and the user's bookmarks, in the order of where they land. */
export function marksOf(
  notes: readonly Note[],
  own: readonly Bookmark[],
  describe?: Describe,
): Mark[] {
  const mine = own.map(({ tick, label }): Mark => ({ sort: "own", tick, label, entity: 0 }));
  return [...notes.map((note) => markOf(note, describe)), ...mine].toSorted(
    (a, b) => a.tick - b.tick,
  );
}

function markOf(note: Note, describe: Describe | undefined): Mark {
  const tick = note.view_tick;
  if (note.type === "bookmark") return { sort: "bookmark", tick, label: note.label, entity: 0 };
  if (note.type !== "event") {
    return { sort: "seat", tick, label: `${note.name} ${note.type}`, entity: 0 };
  }
  const label = describe?.(note.event) ?? nameOf(note.event);
  return { sort: "event", tick, label, entity: note.entity };
}

function nameOf(event: unknown): string {
  const name = eventName(event);
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** The nearest mark strictly after or before a tick. */
export function markBeside(
  marks: readonly Mark[],
  tick: number,
  direction: 1 | -1,
): Mark | undefined {
  return direction > 0
    ? marks.find((mark) => mark.tick > tick)
    : marks.findLast((mark) => mark.tick < tick);
}
