import { PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { parseEncounters, type Tile } from "../src/games/raid/encounter";
import { originOf } from "../src/games/raid/moment";
import { ArenaCamera } from "../src/games/raid/scene/camera";
import { extentOf } from "../src/games/raid/scene/outline";
import { marchOnExpiry, marchYaw, telegraphOf } from "../src/games/raid/telegraph";
import type { Area } from "../src/games/raid/types";
import { effect, levelWith, lobbyWith, mechanic } from "./raid-fixtures";

const circle = { circle: { radius: 5 } };
const target = { pick: "random" };
const statuses = {
  shield: { good: true },
  marching: { good: false, march: "left", duration: 3 },
  order: { good: false, on_expiry: effect({ apply: ["marching"] }) },
};

function shown(parts: object, others: object = {}) {
  const mechanics = { it: mechanic(parts), ...others };
  const [encounter] = parseEncounters(levelWith({ mechanics, statuses }));
  return telegraphOf(encounter!.mechanics[0]!, encounter!);
}

test("ids keep their order even if they are numbers, and stand in for names", () => {
  const mechanics = String.raw`{"b":{"name":"say \"1\": x"},"2":{"name":null},"#1":{},"1":{"name":"7"}}`;
  const [encounter] = parseEncounters(
    levelWith({ mechanics: "HERE" }).replace('"HERE"', mechanics),
  );
  expect(encounter!.mechanics.map(({ id, name }) => [id, name])).toEqual([
    ["b", 'say "1": x'],
    ["2", "2"],
    ["#1", "#1"],
    ["1", "7"],
  ]);
  expect(() => parseEncounters("{}")).toThrow("no encounters");
});

const hurt = effect({ damage: 50 });
test.each([
  ["avoid", { shape: circle, on_hit: hurt }],
  ["avoid", { shape: circle, target, lock: 0, on_hit: hurt }],
  ["avoid", { shape: circle, target, from: "boss", on_hit: hurt }],
  ["avoid", { shape: circle, on_hit: effect({ heal: 5, apply: ["marching"] }) }],
  ["spread", { shape: circle, target, on_hit: hurt }],
  ["stack", { shape: circle, target, on_hit: effect({ damage: 50, split: true }) }],
  ["stack", { shape: circle, target, need: { count: 4 }, on_hit: hurt }],
  ["tower", { shape: circle, need: { count: 2 }, on_hit: effect({ damage: 50, split: true }) }],
  ["boon", { shape: circle, on_hit: effect({ apply: ["shield"] }) }],
  ["push", { on_hit: effect({ knockback: 9 }) }],
  ["gaze", { gaze: "look_at", on_hit: hurt }],
])("%s is what is asked by %j", (intent, parts) => {
  expect(shown(parts).intent).toBe(intent);
});

test("what is shown gives the real shape away in nothing", () => {
  const donut = { donut: { inner: 5, outer: 20 } };
  const telegraph = shown({ shape: donut, shows: circle, target, on_hit: hurt });
  expect([telegraph.shape, telegraph.intent]).toEqual([circle, "spread"]);
});

const way = (knockback: number, along: boolean) =>
  shown({ on_hit: effect({ knockback, along }) }).push?.way;

test("a knockback's arrows point the way that it pushes", () => {
  const ways = [way(5, false), way(-5, false), way(5, true), way(-5, true), way(0, true)];
  expect(ways).toEqual(["out", "in", "ahead", "back", undefined]);
});

test("a mechanic that an effect starts is one raider's", () => {
  const starter = mechanic({ on_hit: effect({ start: ["it"] }) });
  expect([shown({}).personal, shown({}, { starter }).personal]).toEqual([false, true]);
});

test("a march is foretold by the status before it, and left of north is west", () => {
  const [encounter] = parseEncounters(levelWith({ statuses }));
  const marches = encounter!.statuses.map((it) => marchOnExpiry(it, encounter!));
  expect(marches).toEqual([undefined, undefined, { direction: "left", seconds: 3 }]);
  expect(Math.sin(marchYaw(Math.PI, "left"))).toBeCloseTo(-1);
});

test("an area that follows a raider is where they are drawn, plus its offset", () => {
  const area = { pos: [9, 0, 9], offset: [1, 0, -2], follows: 4 } as Area;
  expect(originOf(area, lobbyWith({}))).toEqual([3, 3]);
  expect(originOf({ ...area, follows: 0 }, lobbyWith({}))).toEqual([9, 9]);
});

const EAST_WING: Tile = {
  shape: { rectangle: { width: 4, length: 30, ahead: true } },
  at: [10, 0],
  facing: 90,
};

test("a tile is turned clockwise from north", () => {
  const { min, max } = extentOf([EAST_WING]).box;
  expect([min.x, min.y, max.x, max.y].map(Math.round)).toEqual([10, -2, 40, 2]);
});

test.each([16 / 9, 0.46])(
  "at an aspect of %f the camera shows all the floor, north up",
  (aspect) => {
    const lens = new PerspectiveCamera(50, aspect);
    const extent = extentOf([
      EAST_WING,
      { shape: { circle: { radius: 20 } }, at: [0, 0], facing: 0 },
    ]);
    const camera = new ArenaCamera(lens);
    camera.frameArena(extent);
    camera.follow([15, 0, 0], { right: 0, up: 0, zoom: 0 }, 0.016);
    const seen = (x: number, z: number) => new Vector3(x, 0, z).project(lens);
    const corners = extent.corners.map(({ x, y }) => seen(x, y));
    const furthest = Math.max(...corners.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
    expect(furthest).toBeGreaterThan(0.7);
    expect(furthest).toBeLessThan(1);
    expect(seen(0, -10).y).toBeGreaterThan(seen(0, 10).y);
  },
);
