import { readFileSync } from "node:fs";
import { readPad } from "@tickhost/kit/page";
import { Matrix4, Vector3 } from "three";
import { expect, test } from "vitest";
import { panelPose } from "../src/games/city/amenities/doors";
import { CityControls } from "../src/games/city/controls";
import { promptsFor } from "../src/games/city/hud/prompts";
import { alertOf } from "../src/games/city/hud/readings";
import { badgesOf, markedName, vehicleMark, workOf } from "../src/games/city/hud/standing";
import { Catalogue, lookOf } from "../src/games/city/items/catalogue";
import { commandFor } from "../src/games/city/items/keys";
import { ammunitionFor, belongingsOf, slotsOf } from "../src/games/city/items/stacks";
import {
  choicesFor,
  type Contents,
  dropCash,
  takeEverything,
} from "../src/games/city/panels/choices";
import { neighbour } from "../src/games/city/panels/focus";
import { Keypad } from "../src/games/city/panels/keypad";
import type { CityCommand, Item, Player } from "../src/games/city/types";
import type { Doorway } from "../src/level/format";
import { NAMES, player, room, seated, vehicle } from "./city-fixtures";

const [CASH, PHONE, FIRST_AID, PISTOL, ROUNDS] = [1, 2, 7, 9, 15];
const catalogue = new Catalogue();
const slots = (...stacks: number[][]) =>
  slotsOf(
    stacks.map(([item = 0, count = 0]) => item * 65_536 + count),
    catalogue,
  );
const contents = (fields: Partial<Contents>): Contents => ({
  panel: "none",
  open: 9,
  cash: 50,
  bank: 0,
  title: "",
  own: [],
  theirs: [],
  prices: [],
  ...fields,
});

test("with no description, the items are the game's common ones", () => {
  const file = new URL("../../../games/city/items.json", import.meta.url);
  const common: Partial<Item>[] = JSON.parse(readFileSync(file, "utf8"));
  common.forEach(({ id, name, weapon = "fists", heals = 0 }, index) => {
    expect(catalogue.item(index + 1)).toMatchObject({ id, name, weapon, heals });
  });
  expect(catalogue.item(common.length + 1).name).toBe("Item");
});

test("an item looks like its id, its weapon or its tag", () => {
  const looks = { key: 1, launcher: 2, rocket: 3, other: 4 };
  const look = (fields: Partial<Item>) => lookOf({ ...catalogue.item(0), ...fields }, looks);
  expect(look({ id: "key:taxi" })).toBe(1);
  expect(look({ id: "bazooka", weapon: "rocket" })).toBe(2);
  expect(look({ id: "fob", tags: ["key"] })).toBe(1);
  expect(look({ id: "constructor" })).toBe(4);
});

test("a weapon's ammunition is counted over every slot", () => {
  const own = slots([PISTOL, 1], [ROUNDS, 240], [], [ROUNDS, 3]);
  expect(ammunitionFor(catalogue.item(PISTOL), own)).toBe(243);
  expect(ammunitionFor(catalogue.item(PISTOL + 1), own)).toBe(0);
  expect(ammunitionFor(catalogue.item(ROUNDS), own)).toBeUndefined();
});

test("belongings that the page is not told of are not shown", () => {
  const [own, others] = [
    { id: 5, kind: "belongings", of: 1, stacks: [0] },
    { id: 6, kind: "belongings", of: 2, stacks: [] },
  ];
  expect([1, 2].map((id) => belongingsOf(id, room(own, others)))).toEqual([own, undefined]);
});

test("digits, bumpers and the d-pad choose the slot, and services need a station", () => {
  const controls = new CityControls();
  const after = (code: string) => {
    controls.press(code);
    return controls.input({ keys: new Set(), pad: readPad() }, 0).slot;
  };
  expect(["Digit3", "Digit0", "PadRB", "PadLeft", "KeyW"].map(after)).toEqual([2, 9, 0, 9, 9]);
  controls.follow(seated(), vehicle());
  expect(["PadRB", "PadRight"].map(after)).toEqual([9, 0]);
  expect(controls.press("KeyY")).toBeUndefined();
  controls.follow(seated({ service_at: 9 }), vehicle());
  expect(["KeyY", "KeyB"].map((code) => controls.press(code))).toEqual(["service", "store"]);
});

test("the item in hand is used if it heals, and dropped unless it is the phone", () => {
  const own = slots([FIRST_AID, 2], [PHONE, 1], []);
  const each = (code: string) => own.map((_, slot) => commandFor(code, own, slot));
  expect(each("KeyV")).toEqual([{ use: 0 }, undefined, undefined]);
  expect(each("KeyX")).toEqual([{ drop: { slot: 0, count: 1 } }, undefined, undefined]);
});

test("a stack is parted with whole, or by an amount that it has", () => {
  const [own, first] = [slots([FIRST_AID, 3]), { side: "own", slot: 0 } as const];
  expect(choicesFor(contents({ own }), first, 2)).toEqual([
    { label: "Use", command: { use: 0 } },
    { label: "Drop all", command: { drop: { slot: 0, count: 3 } } },
    { label: "Drop 2", command: { drop: { slot: 0, count: 2 } } },
  ]);
  for (const amount of [0, 4]) {
    expect(choicesFor(contents({ own, panel: "trunk" }), first, amount)).toEqual([
      { label: "Put all", command: { put: { into: 9, slot: 0, count: 3 } } },
    ]);
  }
  expect([0, 50, 51].map((it) => dropCash(contents({}), it))).toEqual([
    undefined,
    { drop_cash: 50 },
    undefined,
  ]);
});

test("emptying pockets leaves the phone", () => {
  const theirs = slots([], [CASH, 60], [PHONE, 1]);
  expect(takeEverything(contents({ panel: "pockets", theirs }))).toEqual([
    { take: { from: 9, slot: 1, count: 60 } },
  ]);
});

test("a keypad tries each four digits", () => {
  const sent: CityCommand[] = [];
  const keypad = new Keypad((command) => sent.push(command));
  for (const digit of [0, 4, 9]) keypad.type(digit);
  keypad.erase();
  for (const digit of [2, 7, 1, 1, 1, 1, 5]) keypad.type(digit);
  expect(sent).toEqual([{ code: 427 }, { code: 1111 }]);
});

const box = (left: number, top: number) => ({ left, top, right: left + 9, bottom: top + 9 });

test("the focus keeps to its row or column, and stops at an edge", () => {
  const boxes = [box(0, 0), box(10, 0), box(0, 10), box(10, 10)];
  expect(neighbour(box(10, 0), boxes, [0, 1])).toBe(3);
  expect(neighbour(box(10, 10), boxes, [-1, 0])).toBe(2);
  expect(neighbour(box(10, 0), boxes, [1, 0])).toBe(-1);
});

test.each([
  [
    { prompt: "pick_up" },
    { kind: "pickup", item: ROUNDS, count: 30 },
    ["E Pick up Pistol rounds × 30"],
  ],
  [{ prompt: "pick_up" }, { kind: "pickup", item: CASH, count: 2500 }, ["E Pick up $2,500"]],
  [{ prompt: "open" }, { kind: "station", index: 1, sort: "shop" }, ["E Open Corner shop"]],
  [{ prompt: "locked" }, { kind: "door", index: 0 }, ["E Locked Gate, needs “yard”"]],
  [
    { prompt: "locked" },
    { kind: "station", sort: "locker", lock: 1 },
    ["E Locked Locker, needs “store”"],
  ],
  [{ prompt: "talk" }, { kind: "pedestrian", post: 1 }, ["E Talk The fixer"]],
  [{ prompt: "search" }, player({ seat: 1, status: "asleep" }), ["E Search Ada", "G Wake"]],
  [{ prompt: "search" }, player({ seat: 1, status: "dead" }), ["E Search Ada"]],
  [{ prompt: "wake" }, player({ seat: 1, status: "asleep" }), ["G Wake Ada"]],
  [
    { service_at: 9 },
    { kind: "station", index: 2, sort: "garage" },
    ["Y Respray and repair $80", "B Store $30"],
  ],
] as [Partial<Player>, object, string[]][])("%j names its target", (fields, thing, offered) => {
  const self = player({ target: 9, ...fields });
  const prompts = promptsFor(self, undefined, room(self, { ...thing, id: 9 }), NAMES);
  expect(
    prompts.map(({ key, action, target = "" }) => `${key} ${action} ${target}`.trim()),
  ).toEqual(offered);
});

test("the dead are told who did it", () => {
  const dead = player({ status: "dead", blame: 4 });
  expect(alertOf(dead, undefined, 60, "Ada")?.title).toBe("Killed by Ada");
  expect(alertOf({ ...dead, blame: 1 }, undefined, 60, "Me")?.title).toBe(
    "Killed by your own hand",
  );
});

test("marks tell of safety, parties, ownership and work", () => {
  const self = player({ safe: true, ghost_ticks: 61, party: 3 });
  const friend = player({ id: 4, party: 3, ghost_ticks: 1 });
  expect(badgesOf(self, room(self, friend), 60).map((it) => it.text)).toEqual([
    "Safe zone",
    "Ghost for 2 s",
    "Party of 2",
  ]);
  expect(markedName("Ada", friend, self)).toBe("★ Ada (ghost)");
  expect(markedName("Ada", player({ party: 0 }), player({ party: 0 }))).toBe("Ada");
  const owned = vehicle({ owner: "player", owner_id: 1, locked: true });
  expect([self, friend].map((it) => vehicleMark(owned, it))).toEqual(["Yours, locked", "Locked"]);
  const thief = player({ stance: "working", target: owned.id, beat_ticks: 45 });
  expect(workOf(thief, room(owned), 60)).toEqual({ label: "Picking the lock", share: 0.75 });
});

test.each([
  ["door", -1, [0, 0, 2]],
  ["gate", 0.5, [1, 0, 0]],
  ["barrier", 1, [0, 2.7, 0]],
] as const)("the far end of a %s at %d is at %j", (sort, openness, end) => {
  const plan: Doorway = { sort, pos: [0, 0, 0], size: [2, 1] };
  const found = new Vector3(2, 0, 0).applyMatrix4(panelPose(plan, openness, new Matrix4()));
  expect(found.distanceTo(new Vector3(...end))).toBeCloseTo(0);
});
