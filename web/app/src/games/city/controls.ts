import type { Held } from "../../input/devices";
import { clamp } from "../../math";
import type { HelpSection } from "../../ui/help";
import type { CityInput, CityPress } from "./types";

const BINDINGS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  run: ["ShiftLeft", "ShiftRight", "PadRT", "PadLeftStick"],
  jump: ["Space", "PadA"],
  handbrake: ["Space", "PadA", "PadRB"],
  interact: ["KeyE", "KeyF", "PadY"],
  reset: ["KeyR", "PadB"],
};

export const CITY_HELP: HelpSection[] = [
  {
    title: "On foot",
    rows: [
      { action: "Walk (or arrows)", keys: ["W", "A", "S", "D"], pad: "Left stick" },
      { action: "Run", keys: ["Shift"], pad: "RT" },
      { action: "Jump", keys: ["Space"], pad: "A" },
      { action: "Get in or out", keys: ["E"], pad: "Y" },
    ],
  },
  {
    title: "In a car",
    rows: [
      { action: "Accelerate, brake and reverse", keys: ["W", "S"], pad: "RT, LT" },
      { action: "Steer", keys: ["A", "D"], pad: "Left stick" },
      { action: "Handbrake", keys: ["Space"], pad: "A" },
      { action: "Right the car", keys: ["R"], pad: "B" },
    ],
  },
];

/** Fills in both walking and driving, so that the input is right on the tick the player changes over. */
export function heldInput({ keys, pad }: Held, cameraYaw: number): CityInput {
  const held = (action: keyof typeof BINDINGS) =>
    BINDINGS[action].some((code) => keys.has(code) || pad.buttons.includes(code));
  const keysAhead = Number(held("forward")) - Number(held("back"));
  const ahead = clamp(keysAhead + pad.move.up, -1, 1);
  const left = clamp(Number(held("left")) - Number(held("right")) - pad.move.right, -1, 1);
  const length = Math.max(Math.hypot(ahead, left), 1);
  const [sin, cos] = [Math.sin(cameraYaw), Math.cos(cameraYaw)];
  return {
    move_x: (ahead * sin + left * cos) / length,
    move_z: (ahead * cos - left * sin) / length,
    run: held("run"),
    throttle: clamp(keysAhead + pad.rightTrigger - pad.leftTrigger, -1, 1),
    steer: left,
    handbrake: held("handbrake"),
  };
}

/** What a key or a button does when it goes down. */
export function pressOf(code: string, riding: boolean): CityPress | undefined {
  const presses: CityPress[] = riding ? ["interact", "reset"] : ["interact", "reset", "jump"];
  return presses.find((press) => BINDINGS[press].includes(code));
}
