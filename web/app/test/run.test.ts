import type { RunResult, RunSeat, SeatResult } from "@tickhost/sdk";
import { expect, test } from "vitest";
import { keepSeat, takeKeptSeat } from "../src/run/kept-seat";
import { awaited, fate, headline } from "../src/run/wording";

const seat = (fields: Partial<SeatResult>) =>
  ({ place: null, joined_s: 0, left_s: null, ...fields }) as SeatResult;
const VERSUS = [seat({ seat: 0, team: "red" }), seat({ seat: 1, team: "blue" })];
const CREW = [seat({ seat: 0, team: "crew" })];

test.each([
  [{ seats: VERSUS, winner: "red" }, "Your team wins"],
  [{ seats: VERSUS, winner: "blue" }, "Blue wins"],
  [{ seats: VERSUS }, "A draw"],
  [{ seats: CREW, winner: "crew" }, "Mission complete"],
  [{ seats: CREW }, "Mission failed"],
  [{ seats: CREW, aborted: true }, "The run was cut short"],
])("a result's headline %#", (fields, text) => {
  expect(headline({ winner: null, scores: {}, ...fields } as RunResult, 0)).toBe(text);
});

test.each([
  [{ place: 2, left_s: 9 }, "2nd"],
  [{ place: 11 }, "11th"],
  [{ voted_out: true, left_s: 9 }, "Voted out"],
  [{ joined_s: null, left_s: 0 }, "Never came"],
  [{ left_s: 0 }, "Left"],
  [{ out: true }, "Out"],
  [{}, ""],
])("a seat of %o", (fields, text) => expect(fate(seat(fields))).toBe(text));

test("a run that gathers names whom it waits for", () => {
  const seats = ["here", "expected", "away", "gone"].map((it) => ({ name: it, presence: it }));
  expect(awaited({ seats: seats as RunSeat[] })).toBe("Waiting for expected, away");
  expect(awaited({ seats: [] })).toBe("Waiting for more players");
});

test("a kept seat is for one address, and is given once", () => {
  const kept = new Map<string, string>();
  const store = {
    getItem: (key: string) => kept.get(key) ?? null,
    setItem: (key: string, value: string) => void kept.set(key, value),
    removeItem: (key: string) => void kept.delete(key),
  };
  keepSeat("ws://a", "secret", store);
  const taken = ["ws://b", "ws://a", "ws://a"].map((url) => takeKeptSeat(url, store));
  expect(taken).toEqual([undefined, "secret", undefined]);
});
