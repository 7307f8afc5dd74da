import { readPad } from "@tickhost/kit/page";
import { expect, test } from "vitest";
import { CityControls } from "../src/games/city/controls";
import type { Player, Vehicle } from "../src/games/city/types";
import { player, seated, vehicle } from "./city-fixtures";

function controlsOf(self: Player = player(), ride?: Vehicle): CityControls {
  const controls = new CityControls();
  controls.follow(self, ride);
  return controls;
}

const keyboard = (keys: string[], yaw = 0, controls = controlsOf()) =>
  controls.input({ keys: new Set(keys), pad: readPad() }, yaw);
const moving = (x: number, z: number) => ({ move_x: expect.closeTo(x), move_z: expect.closeTo(z) });

function gamepad(
  axes: number[],
  values: Record<number, number> = {},
  keys: string[] = [],
  controls = controlsOf(),
) {
  const buttons = Array.from({ length: 17 }, (_, index) => {
    const value = values[index] ?? 0;
    return { value, pressed: value > 0.5, touched: false };
  });
  return controls.input({ keys: new Set(keys), pad: readPad({ axes, buttons }) }, 0);
}

test("every field is sent at rest", () => {
  expect(keyboard([])).toEqual({
    move_x: 0,
    move_z: 0,
    run: false,
    throttle: 0,
    steer: 0,
    handbrake: false,
    boost: false,
    siren: false,
    slot: 0,
    trigger: false,
    aims: false,
    aim: [0, 0, 0],
    seen: 0,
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

test.each([
  ["Space", "jump", undefined],
  ["PadA", "jump", undefined],
  ["KeyE", "interact", "interact"],
  ["PadY", "interact", "interact"],
  ["KeyG", "ride", undefined],
  ["PadX", "ride", undefined],
  ["KeyC", "cover", undefined],
  ["KeyR", undefined, "reset"],
  ["PadB", "cover", "reset"],
  ["KeyW", undefined, undefined],
])("%s presses %s on foot, and %s in a vehicle", (code, onFoot, riding) => {
  expect(controlsOf().press(code)).toBe(onFoot);
  expect(controlsOf(seated(), vehicle()).press(code)).toBe(riding);
});

test("Shift and X boost, and the trigger that accelerates does not", () => {
  expect(keyboard(["ShiftRight"])).toMatchObject({ boost: true, run: true });
  expect(gamepad([], { 2: 1 }).boost).toBe(true);
  expect(gamepad([], { 7: 1 })).toMatchObject({ boost: false, throttle: 1 });
});

test("on a ladder only ahead and back count, wherever the camera looks", () => {
  const climber = controlsOf(player({ stance: "ladder" }));
  expect(keyboard(["KeyW"], 3, climber)).toMatchObject({ ...moving(0, 0), throttle: 1 });
  expect(keyboard(["KeyA"], 1.5, climber)).toMatchObject({ ...moving(0, 0), throttle: 0 });
  expect(gamepad([0, 1], { 7: 1 }, [], climber).throttle).toBe(-1);
});

test("Q switches the siren, which is off again in the next vehicle", () => {
  const police = vehicle({ class: "police" });
  const controls = controlsOf(seated(), police);
  const after = (code: string) => {
    controls.press(code);
    controls.follow(seated(), police);
    return keyboard([], 0, controls).siren;
  };
  expect(["KeyQ", "KeyW", "KeyQ", "PadLB"].map(after)).toEqual([true, true, false, true]);
  controls.follow(player(), undefined);
  expect(after("KeyW")).toBe(false);
});

test("a siren that was left on stays on for the next driver", () => {
  const police = vehicle({ class: "police", siren: true });
  const controls = controlsOf(seated({ stance: "entering" }), police);
  controls.follow(seated(), police);
  expect(keyboard([], 0, controls).siren).toBe(true);
});

test("Q does nothing for a passenger, or in a vehicle with no siren", () => {
  const passenger = controlsOf(seated({ place: 1 }), vehicle({ class: "police" }));
  for (const controls of [passenger, controlsOf(seated(), vehicle())]) {
    controls.press("KeyQ");
    expect(keyboard([], 0, controls).siren).toBe(false);
  }
});
