import { readPad } from "@tickhost/kit/page";
import { expect, test } from "vitest";
import { heldInput, pressOf } from "../src/games/city/controls";

const keyboard = (keys: string[], yaw = 0) =>
  heldInput({ keys: new Set(keys), pad: readPad() }, yaw);
const moving = (x: number, z: number) => ({ move_x: expect.closeTo(x), move_z: expect.closeTo(z) });

function gamepad(axes: number[], values: Record<number, number> = {}, keys: string[] = []) {
  const buttons = Array.from({ length: 17 }, (_, index) => {
    const value = values[index] ?? 0;
    return { value, pressed: value > 0.5, touched: false };
  });
  return heldInput({ keys: new Set(keys), pad: readPad({ axes, buttons }) }, 0);
}

test("every field is sent at rest", () => {
  expect(keyboard([])).toEqual({
    move_x: 0,
    move_z: 0,
    run: false,
    throttle: 0,
    steer: 0,
    handbrake: false,
  });
});

test.each([
  ["KeyW", 0, 0, 1],
  ["KeyA", 0, 1, 0],
  ["ArrowDown", 0, 0, -1],
  ["ArrowUp", 90, 1, 0],
  ["KeyD", 90, 0, 1],
  ["ArrowLeft", 180, -1, 0],
])("%s with the camera at %d° walks along (%d, %d)", (code, yawDeg, x, z) => {
  expect(keyboard([code], (yawDeg * Math.PI) / 180)).toMatchObject(moving(x, z));
});

test("a diagonal walks no faster, and drives at full throttle and lock", () => {
  expect(keyboard(["KeyW", "KeyA"])).toMatchObject({
    ...moving(Math.SQRT1_2, Math.SQRT1_2),
    throttle: 1,
    steer: 1,
  });
});

test("driving ignores the camera", () => {
  expect(keyboard(["KeyS", "KeyD", "Space"], 2)).toMatchObject({
    throttle: -1,
    steer: -1,
    handbrake: true,
  });
});

test("opposite keys cancel", () => {
  expect(keyboard(["KeyW", "ArrowDown", "ShiftLeft"])).toMatchObject({
    ...moving(0, 0),
    throttle: 0,
    run: true,
  });
});

test("a stick's drift is ignored, and its lean is analogue", () => {
  expect(gamepad([0.1, -0.05])).toMatchObject({ ...moving(0, 0), steer: 0 });
  expect(gamepad([0.575, 0])).toMatchObject({ ...moving(-0.5, 0), steer: expect.closeTo(-0.5) });
});

test("the triggers drive, and the stick does not", () => {
  expect(gamepad([0, -1])).toMatchObject({ ...moving(0, 1), throttle: 0 });
  expect(gamepad([0, 0], { 6: 0.25, 7: 0.75 }).throttle).toBe(0.5);
});

test("a keyboard and a gamepad together stay in range", () => {
  expect(gamepad([-1, 0], { 7: 1 }, ["KeyW", "KeyA"])).toMatchObject({ throttle: 1, steer: 1 });
});

test("Space jumps only on foot", () => {
  const codes = ["Space", "PadA", "KeyE", "PadY", "KeyR", "KeyW"];
  expect(codes.map((code) => pressOf(code, false))).toEqual([
    "jump",
    "jump",
    "interact",
    "interact",
    "reset",
    undefined,
  ]);
  expect(codes.flatMap((code) => pressOf(code, true) ?? [])).toEqual([
    "interact",
    "interact",
    "reset",
  ]);
});
