import { expect, test } from "vitest";
import { offeredLevels, placeOfWorld, seedIn, worldAt } from "../src/offline/worlds";
import { addressOf, placeIn } from "../src/places";

const GAMES = [
  { name: "city", levels: ["test-crates", "main-town"], level_noun: "level" },
  { name: "raid", levels: ["kiln", "orrery"], level_noun: "encounter" },
];
const worldIn = (query: string) => worldAt(placeIn(new URLSearchParams(query)), GAMES);

test("a world's address leads back to it, and to no room", () => {
  const world = { game: "raid", level: "orrery", seed: Number.MAX_SAFE_INTEGER };
  const address = addressOf(placeOfWorld(world), "http://localhost/play/?room=a&quality=low");
  const { search } = new URL(address);
  expect(search).toBe("?quality=low&offline=raid&level=orrery&seed=9007199254740991");
  expect(worldIn(search)).toEqual(world);
  expect(addressOf({ room: "b" }, address)).toBe("http://localhost/play/?quality=low&room=b");
});

test("a level for tests is neither offered nor the default, but an address may name it", () => {
  expect(offeredLevels(GAMES[0]!)).toEqual(["main-town"]);
  expect(worldIn("?offline=city&seed=0")).toEqual({ game: "city", level: "main-town", seed: 0 });
  expect(worldIn("?offline=city&level=test-crates").level).toBe("test-crates");
});

test("a blank seed is left to chance", () => {
  const seeds = Array.from({ length: 10 }, () => seedIn(" "));
  expect(seeds.every(Number.isSafeInteger)).toBe(true);
  expect(new Set(seeds).size).toBeGreaterThan(1);
});

test.each([
  ["?offline", 'There is no game "". This page has: city, raid.'],
  ["?offline=chess", 'There is no game "chess". This page has: city, raid.'],
  ["?offline=raid&level=x", 'The game "raid" has no encounter "x". It has: kiln, orrery.'],
  ["?offline=city&seed=-1", '"-1" is no seed.'],
  ["?offline=city&seed=1e3", '"1e3" is no seed.'],
  ["?offline=city&seed=9007199254740992", "A seed is a whole number from 0 to 9007199254740991."],
])("%s is refused", (query, message) => {
  expect(() => worldIn(query)).toThrow(message);
});
