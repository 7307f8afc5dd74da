import { expect, test } from "vitest";
import { timeOfDay } from "../src/games/city/clock";
import type { Entities } from "../src/games/city/types";

const room = (...entities: object[]) => new Map(entities.entries()) as Entities;

test.each([
  [0, "00:00"],
  [545.9, "09:05"],
  [1439, "23:59"],
  [1440, "00:00"],
])("minute %d is %s", (minute, time) => {
  expect(timeOfDay(room({ kind: "weather" }, { kind: "clock", minute }))).toBe(time);
});

test("a room with no clock shows none", () => {
  expect(timeOfDay(room({ kind: "weather", minute: 3 }))).toBeUndefined();
});
