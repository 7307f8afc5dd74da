import { expect, test } from "vitest";
import { conditionsOf, timeOfDay, weatherName } from "../src/games/city/clock";
import type { Entities } from "../src/games/city/types";
import { lightingOf } from "../src/render/lighting";

const room = (...entities: object[]) => new Map(entities.entries()) as Entities;
const clock = (fields: object) =>
  conditionsOf(room({ kind: "weather" }, { kind: "clock", minute: 720, ...fields }))!;
const lighting = (fields: object) => lightingOf(clock(fields));
const MINUTES = Array.from({ length: 1440 }, (_, minute) => minute);

test.each([
  [0, "00:00"],
  [545.9, "09:05"],
  [1439, "23:59"],
  [1440, "00:00"],
])("minute %d is %s", (minute, time) => {
  expect(timeOfDay(clock({ minute }))).toBe(time);
});

test("a room with no clock shows none", () => {
  expect(conditionsOf(room({ kind: "weather", minute: 3 }))).toBeUndefined();
});

test.each([
  [{}, "Clear"],
  [{ cloud: 42 }, "Overcast"],
  [{ cloud: 54, rain: 32, wet: 64 }, "Rain"],
  [{ cloud: 64, rain: 48 }, "Downpour"],
  [{ cloud: 54, snow: 48, rain: 4 }, "Snow"],
  [{ wet: 40 }, "Clear, wet roads"],
  [{ cloud: 42, snow_cover: 40, wet: 40 }, "Overcast, snowy roads"],
])("the weather %j is called %s", (fields, name) => {
  expect(weatherName(clock(fields))).toBe(name);
});

test("it is dark at night, and somewhat in a downpour", () => {
  expect([0, 3, 8, 13, 18, 22].map((hour) => lighting({ minute: hour * 60 }).dark)).toEqual([
    1, 1, 0, 0, 0, 1,
  ]);
  expect(lighting({ cloud: 64, rain: 64 }).dark).toBeCloseTo(0.4);
});

test("at any time and in any weather there is light to drive by, from above", () => {
  for (const weather of [{}, { cloud: 64, rain: 64 }]) {
    const day = MINUTES.map((minute) => lighting({ minute, ...weather }));
    expect(Math.min(...day.map(({ above }) => above.g))).toBeGreaterThan(0.2);
    expect(Math.min(...day.map(({ towardsKey }) => towardsKey.y))).toBeGreaterThan(0.15);
  }
});

test("the light never jumps, not even when the moon takes over", () => {
  const keys = MINUTES.map((minute) => {
    const { key, towardsKey } = lighting({ minute });
    return towardsKey.clone().multiplyScalar(key.r);
  });
  const steps = keys.map((key, minute) => key.distanceTo(keys.at(minute - 1)!));
  expect(Math.max(...steps)).toBeLessThan(0.15);
});

test("cloud weakens the shadows", () => {
  expect(lighting({ cloud: 64 }).key.r).toBeLessThan(lighting({}).key.r / 4);
});
