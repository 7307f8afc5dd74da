import { expect, test } from "vitest";
import { promptsFor } from "../src/games/city/hud/prompts";
import { alertOf, healthOf, instrumentsOf } from "../src/games/city/hud/readings";
import { rideOf } from "../src/games/city/poses";
import type { CityEntity, Player } from "../src/games/city/types";
import { NAMES, player, room, seated, vehicle } from "./city-fixtures";

function prompts(self: Player, ...others: CityEntity[]): string[] {
  const entities = room(self, ...others);
  return promptsFor(self, rideOf(self, entities), entities, NAMES).map(
    (it) => `${it.key}: ${it.action}`,
  );
}

test.each([
  [{}, []],
  [{ prompt: "ride_along" }, ["E: Ride along"]],
  [{ prompt: "sit" }, ["E: Sit down"]],
  [{ prompt: "stand_up", stance: "bench" }, ["E: Stand up"]],
  [{ prompt: "climb" }, ["E: Climb"]],
  [{ prompt: "let_go", stance: "ladder" }, ["E: Let go", "W S: Up and down"]],
  [{ stance: "cover" }, ["C: Leave cover"]],
  [{ stance: "cover", status: "stunned" }, []],
] as [Partial<Player>, string[]][])("%j is offered %j", (fields, offered) => {
  expect(prompts(player(fields))).toEqual(offered);
});

test("riding along is offered where the prompt's vehicle has a spare seat", () => {
  const self = player({ prompt: "carjack", target: 2 });
  const [bus, scooter] = [vehicle({ class: "bus" }), vehicle({ id: 3, class: "scooter" })];
  expect(prompts(self, bus, scooter)).toEqual(["E: Carjack", "G: Ride along"]);
  expect(prompts({ ...self, target: 3 }, bus, scooter)).toEqual(["E: Carjack"]);
  expect(prompts(self, vehicle({ class: "sports" }), seated({ id: 4, place: 1 }))).toEqual([
    "E: Carjack",
  ]);
});

test("bailing out is offered once the driver lifts off, or the vehicle burns", () => {
  const self = seated({ prompt: "bail_out" });
  expect(prompts(self, vehicle({ throttle: 1 }))).toEqual([]);
  expect(prompts(self, vehicle())).toEqual(["E: Bail out"]);
  expect(prompts(self, vehicle({ throttle: 1, burning: true }))).toEqual(["E: Bail out"]);
});

test("only the driver of a sound vehicle on its roof is told to reset it", () => {
  const upturned = vehicle({ rot: [0, 0, 1, 0] });
  const self = seated({ prompt: "get_out" });
  expect(prompts(self, upturned)).toEqual(["R: Reset", "E: Get out"]);
  expect(prompts({ ...self, place: 1 }, upturned)).toEqual(["E: Get out"]);
  expect(prompts(self, { ...upturned, condition: "wrecked" })).toEqual(["E: Get out"]);
});

test("the instruments name the class, and scale the dial to it", () => {
  const truck = vehicle({ class: "fire_truck", vel: [0, 0, 16], health: 250, boost: 5000 });
  expect(instrumentsOf(truck)).toEqual({
    name: "Fire truck",
    kmh: 58,
    speed: expect.closeTo(0.5, 1),
    health: 0.25,
    boost: 0.5,
    warnings: [],
  });
  expect(instrumentsOf(vehicle({ class: "police", pursuit: true })).name).toBe(
    "Police car (pursuit)",
  );
});

test("the instruments warn of fire, wreckage and flats", () => {
  const wreck = vehicle({ burning: true, condition: "wrecked", health: 0, flats: 0b1011 });
  expect(instrumentsOf(wreck)).toMatchObject({
    health: 0,
    warnings: ["On fire", "Wrecked", "3 flat tyres"],
  });
  expect(instrumentsOf(vehicle({ class: "scooter", flats: 0b11 })).warnings).toEqual([
    "1 flat tyre",
  ]);
});

test("an old recording, whose health reads zero, shows none", () => {
  expect(healthOf(player({ health: 0 }))).toBeUndefined();
  expect(healthOf(player({ health: 0, status: "dead" }))).toBe(0);
  expect(instrumentsOf(vehicle({ health: 0 })).health).toBeUndefined();
});

test("countdowns go by the room's tick rate, and death outranks a fire", () => {
  const burning = vehicle({ burning: true, fire_ticks: 61 });
  const dead = seated({ status: "dead", status_ticks: 120 });
  expect(alertOf(seated(), burning, 60)).toMatchObject({ mood: "danger", detail: "Explodes in 2" });
  expect(alertOf(dead, burning, 30)).toMatchObject({ title: "Dead", detail: "Back in 4" });
  expect(alertOf(seated(), vehicle(), 60)).toBeUndefined();
});
