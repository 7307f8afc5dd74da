import { expect, test } from "vitest";
import { forGamepad } from "../src/ui/help";

test("a gamepad's help has its buttons, and only what it can do", () => {
  const drive = { action: "Drive", keys: ["W", "S"], pad: "RT, LT" };
  const mute = { action: "Mute", keys: ["K"] };
  const sections = [
    { title: "Car", rows: [drive, mute] },
    { title: "Sound", rows: [mute] },
  ];
  expect(forGamepad(sections)).toEqual([
    { title: "Car", rows: [{ action: "Drive", keys: ["RT", "LT"] }] },
  ]);
});
