import { readPad } from "@tickhost/kit/page";
import type { Note } from "@tickhost/sdk";
import { expect, test } from "vitest";
import { Steering } from "../src/games/raid/controls";
import { reportOf } from "../src/games/raid/mistakes";
import { Reclaim } from "../src/games/raid/reclaim";
import type { Raid } from "../src/games/raid/types";
import { without } from "../src/viewer/marks";
import { lobbyWith } from "./raid-fixtures";

const holding = (...keys: string[]) => ({ keys: new Set(keys), pad: readPad() });
const near = (value: number) => expect.closeTo(value, 5);

test("keys run relative to the camera", () => {
  const steering = new Steering();
  expect(steering.input(holding("KeyW"), Math.PI)).toMatchObject({
    move_x: near(0),
    move_z: near(-1),
  });
  expect(steering.input(holding("KeyD"), Math.PI)).toMatchObject({
    move_x: near(1),
    move_z: near(0),
  });
  expect(steering.input(holding("KeyW", "KeyD"), Math.PI / 2)).toMatchObject({
    move_x: near(Math.SQRT1_2),
    move_z: near(Math.SQRT1_2),
  });
});

test("a turn on the spot holds until the player runs", () => {
  const steering = new Steering();
  const east = { move_x: near(0), move_z: near(0), face: near(Math.PI / 2) };
  expect(steering.input(holding("ShiftLeft", "KeyD"), Math.PI)).toMatchObject(east);
  expect(steering.input(holding(), Math.PI)).toMatchObject(east);
  expect(steering.input(holding("KeyA"), Math.PI).face).toBeNull();
});

test("a gamepad's trigger turns its stick into a facing", () => {
  const pad = { ...readPad(), move: { right: 0, up: -0.5 }, buttons: ["PadLT"] };
  const input = new Steering().input({ keys: new Set(), pad }, Math.PI);
  expect(input).toMatchObject({ move_z: 0, face: near(0) });
});

test("after a reload a slot is taken again, even from someone who was given it", () => {
  const reclaim = new Reclaim({ slot: "damage2" });
  expect(reclaim.frame(lobbyWith({ damage1: 0, damage2: 1 }), 0.1)).toEqual([{ claim: null }]);
  expect(reclaim.frame(lobbyWith({ damage2: 1 }), 2)).toEqual([]);
  expect(reclaim.frame(lobbyWith({ damage1: 1 }), 0.1)).toEqual([{ claim: "damage2" }]);
  expect(reclaim.frame(lobbyWith({ damage1: 1 }), 0.1)).toEqual([]);
  expect(reclaim.frame(lobbyWith({ damage1: 1, damage2: 0 }), 0.1)).toEqual([]);
  expect(reclaim.frame(lobbyWith({ tank1: 0 }), 2)).toEqual([]);
});

test("an observer stays one, and a host's section is found by its name", () => {
  const reclaim = new Reclaim({ slot: null, plan: { section: "Storm", strategy: "gone" } });
  const moment = lobbyWith({ damage1: 0 }, { sections: [{ name: "New" }, { name: "Storm" }] });
  expect(reclaim.frame(moment, 0.1)).toEqual([{ section: 2 }, { claim: null }]);
});

const event = (tick: number, it: object) => ({ type: "event", tick, view_tick: tick, event: it });
const NOTES = [
  event(5, { avoidable_hit: { slot: "tank1", seat: 3, by: "Slam" } }),
  { type: "bookmark", tick: 10, view_tick: 10, label: "Calm" },
  { type: "bookmark", tick: 20, view_tick: 20, label: "Storm" },
  { type: "joined", tick: 21, view_tick: 21, seat: 3, name: "Cy" },
  event(30, { damage: { amount: 100 } }),
  event(30, { avoidable_hit: { slot: "damage4", seat: 3, by: "Bolt" } }),
  event(30, { death: { slot: "damage4", seat: 3, by: "Bolt" } }),
  event(40, { death: { slot: "healer1", seat: null, by: "a fall" } }),
] as Note<Raid>[];

test("a review goes by section, and names whoever had the seat then", () => {
  const { sections, tally } = reportOf(NOTES, new Map([[3, "Ada"]]));
  expect(sections.map(({ name, mistakes }) => [name, mistakes.map((it) => it.who)])).toEqual([
    [undefined, ["Ada"]],
    ["Calm", []],
    ["Storm", ["Cy", "Cy", "Healer 1"]],
  ]);
  expect(tally.filter(({ hits, deaths }) => hits + deaths > 0)).toEqual([
    { slot: "tank1", who: "Ada", hits: 1, deaths: 0 },
    { slot: "healer1", who: "Healer 1", hits: 0, deaths: 1 },
    { slot: "damage4", who: "Cy", hits: 1, deaths: 1 },
  ]);
});

test("quiet events leave the timeline, and its remark on what was thinned", () => {
  const timeline = without({ notes: NOTES, thinned: ["damage", "death"], damage: null }, [
    "damage",
  ]);
  expect([timeline.notes, timeline.thinned]).toEqual([NOTES.toSpliced(4, 1), ["death"]]);
});
