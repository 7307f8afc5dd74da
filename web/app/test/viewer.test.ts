import type { Note } from "@tickhost/sdk";
import { expect, test } from "vitest";
import { parseLevel } from "../src/level/format";
import { duration } from "../src/ui/format";
import { Bookmarks } from "../src/viewer/bookmarks";
import { markBeside, marksOf } from "../src/viewer/marks";

const NOTES: Note[] = [
  { type: "joined", tick: 0, view_tick: 3, seat: 0, name: "Ada" },
  { type: "event", tick: 10, view_tick: 12, entity: 4, event: { crash: {} } },
  { type: "event", tick: 11, view_tick: 12, entity: 0, event: "boss_enraged" },
  { type: "bookmark", tick: 29, view_tick: 30, label: "Phase 2" },
];

test("marks land at the view tick, in order, under the game's words or the event's name", () => {
  const marks = marksOf(NOTES, [{ tick: 20, label: "Mine" }], (event) =>
    typeof event === "object" ? "Bang" : undefined,
  );
  expect(marks.map(({ tick, label }) => `${tick} ${label}`)).toEqual([
    "3 Ada joined",
    "12 Bang",
    "12 Boss enraged",
    "20 Mine",
    "30 Phase 2",
  ]);
});

const beside = (tick: number, way: 1 | -1) => markBeside(marksOf(NOTES, []), tick, way)?.tick;

test("the next and the previous mark are never the one at the playhead", () => {
  expect([beside(12, 1), beside(12, -1), beside(12.5, -1)]).toEqual([30, 3, 12]);
  expect([beside(30, 1), beside(3, -1)]).toEqual([undefined, undefined]);
});

const HEAD = { id: "a", room: "default", started_ms: 5, first_tick: 0 };

function storage(junk: string | null = null) {
  const items = new Map<string, string>();
  return () => ({
    getItem: (key: string) => items.get(key) ?? junk,
    setItem: (key: string, value: string) => void items.set(key, value),
    removeItem: (key: string) => void items.delete(key),
  });
}

test("bookmarks belong to a recording under any name, and two tabs lose none", () => {
  const store = storage();
  const [one, two] = [new Bookmarks(HEAD, store), new Bookmarks(HEAD, store)];
  one.add(1, "gone");
  two.add(2, "old");
  one.add(2, "new");
  two.add(3, "kept");
  one.remove(1);
  const labels = (head: typeof HEAD) => new Bookmarks(head, store).all.map(({ label }) => label);
  expect(labels({ ...HEAD, id: "renamed" })).toEqual(["new", "kept"]);
  expect(labels({ ...HEAD, started_ms: 6 })).toEqual([]);
});

test.each(["{", "7", '[null, {"tick": "1", "label": "x"}]'])("stored %s is no bookmark", (junk) => {
  expect(new Bookmarks(HEAD, storage(junk)).all).toEqual([]);
});

test("with storage blocked, bookmarks last for the page", () => {
  const bookmarks = new Bookmarks(HEAD, () => {
    throw new Error("blocked");
  });
  bookmarks.add(1, "a");
  bookmarks.add(2, "b");
  expect(bookmarks.all).toHaveLength(2);
});

test.each(["null", '{"arena": 3}', '{"version": 2, "name": "a", "spawns": []}'])(
  "%s is no level that the page can draw",
  (text) => expect(() => parseLevel(text)).toThrow(/level/),
);

test("a duration gains hours when it needs them", () => {
  expect([9.9, 605, 3725].map(duration)).toEqual(["0:09", "10:05", "1:02:05"]);
});
