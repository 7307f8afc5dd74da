import { PerspectiveCamera, Scene } from "three";
import { expect, test } from "vitest";
import { Cast } from "../src/games/city/cast";
import type { Entities } from "../src/games/city/types";

test("kinds with no position, known or not, are passed over", () => {
  const cast = new Cast(new Scene(), new PerspectiveCamera(), {} as never);
  const entities = new Map([{ kind: "clock", minute: 1 }, { kind: "weather" }].entries());
  expect(() => cast.draw(entities as Entities, 0.016)).not.toThrow();
});
