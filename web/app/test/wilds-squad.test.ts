import { expect, test } from "vitest";
import { Census } from "../src/games/wilds/census";
import { ACTIONS } from "../src/games/wilds/controls";
import { Orders } from "../src/games/wilds/orders";
import type { Entities, Pet, WildsEntity } from "../src/games/wilds/types";

const NAMES = new Map([
  [0, "Ada"],
  [2, "Bo"],
]);
const pet = (id: number, owner: number): Pet => ({
  id,
  kind: "pet",
  owner,
  chassis: "rover",
  pace: "rest",
  pos: [id, 0, 0],
  yaw: 0,
  vel: [0, 0, 0],
});
const world = (...entities: WildsEntity[]): Entities => new Map(entities.map((it) => [it.id, it]));
const recall = (id: number) => ({ recall: { pet: id } });

function player(...pets: number[]) {
  const sent: unknown[] = [];
  const send = (order: unknown) => void sent.push(order);
  const clock = { ms: 0 };
  const orders = new Orders({ press: send, command: send }, () => clock.ms);
  orders.see(pets.map((id) => ({ id })));
  const press = (...codes: string[]): unknown[] => {
    for (const code of codes) orders.act(ACTIONS[code]!);
    return sent.splice(0);
  };
  return { orders, clock, press };
}

test.each([
  ["keys", ["Digit1", "Digit2", "Digit3", "KeyR", "KeyX", "Space"]],
  ["gamepad's buttons", ["PadX", "PadY", "PadB", "PadLB", "PadRB", "PadA"]],
])("the %s deploy, recall and jump", (_, codes) => {
  expect(player(7).press(...codes)).toEqual([
    { deploy: { chassis: "walker" } },
    { deploy: { chassis: "rover" } },
    { deploy: { chassis: "crawler" } },
    recall(7),
    "recall_all",
    "jump",
  ]);
});

test("quick presses of R recall one pet each, newest first, before any has gone", () => {
  expect(player(9, 4).press("KeyR", "KeyR", "KeyR")).toEqual([recall(4), recall(9)]);
  expect(player(9, 4).press("KeyX", "KeyR")).toEqual(["recall_all"]);
});

test("a recall that was lost can be given again", () => {
  const { clock, press } = player(9, 4);
  press("KeyR");
  clock.ms = 3000;
  expect(press("KeyR")).toEqual([recall(4)]);
});

test("a new pet with a recalled one's id can be recalled at once", () => {
  const { orders, press } = player(4);
  press("KeyR");
  orders.see([]);
  orders.see([{ id: 4 }]);
  expect(press("KeyR")).toEqual([recall(4)]);
});

test("the census lists pets by owner, in the order of their arrival", () => {
  const census = new Census();
  census.take(world(pet(5, 2), pet(8, 0), pet(9, 0)), NAMES);
  census.take(world(pet(3, 0), pet(5, 2), pet(9, 0)), NAMES);
  expect(census.squads.map(({ name, pets }) => [name, pets.map(({ id }) => id)])).toEqual([
    ["Ada", [9, 3]],
    ["Bo", [5]],
  ]);
  expect(census.total).toBe(3);
});

test("a friend who is too far away to be sent is found by their pets", () => {
  const census = new Census();
  const ada = { id: 1, kind: "player", seat: 0, pos: [1, 2, 3] } as WildsEntity;
  census.take(world(pet(8, 0), ada, pet(5, 2)), NAMES);
  expect(census.squads.map(({ pos }) => pos)).toEqual([
    [1, 2, 3],
    [5, 0, 0],
  ]);
});
