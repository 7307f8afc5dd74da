import type { GameTypes } from "../events.js";
import { isKnownNote, type Note, type Timeline } from "./recording.js";

/** The server's own bounds for one answer. */
const MOST_OF_A_SORT = 1000;
const MOST_SORTS = 32;

/** An event is its name, or an object with that one key. */
export function eventName(event: unknown): string {
  const [name = "event"] = typeof event === "string" ? [event] : Object.keys(Object(event));
  return name;
}

/**
 * A timeline with later notes, or the same one if they add nothing. A sort that grows too long loses
 * every other note.
 */
export function extended<G extends GameTypes>(known: Timeline<G>, later: Timeline<G>): Timeline<G> {
  const fresh = later.notes.filter(isKnownNote);
  if (fresh.length === 0 && later.damage === known.damage) return known;
  const all = [...known.notes, ...fresh];
  const thinned = new Set([...known.thinned, ...later.thinned]);
  const kept = new Set<Note<G>>();
  for (let [name, notes] of bySort(all)) {
    while (notes.length > MOST_OF_A_SORT) {
      notes = notes.filter((_, index) => index % 2 === 0);
      thinned.add(name);
    }
    for (const note of notes) kept.add(note);
  }
  return { notes: all.filter((it) => kept.has(it)), thinned: [...thinned], damage: later.damage };
}

function bySort<G extends GameTypes>(notes: Note<G>[]): Map<string, Note<G>[]> {
  const sorts = new Map<string, Note<G>[]>();
  for (const note of notes) {
    const own = note.type === "event" ? eventName(note.event) : note.type;
    const name = sorts.has(own) || sorts.size < MOST_SORTS ? own : "event";
    if (!sorts.has(name)) sorts.set(name, []);
    sorts.get(name)?.push(note);
  }
  return sorts;
}
