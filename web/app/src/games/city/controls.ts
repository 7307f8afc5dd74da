import { type Held, holds, keysAhead, leftwards, walkingInput } from "@tickhost/kit/page";
import { clamp } from "../../math";
import type { HelpSection } from "../../ui/help";
import { WALKING_HELP } from "../shared/walking-help";
import type { CityInput, CityPress } from "./types";

const BINDINGS = {
  jump: ["Space", "PadA"],
  handbrake: ["Space", "PadA", "PadRB"],
  interact: ["KeyE", "KeyF", "PadY"],
  reset: ["KeyR", "PadB"],
};

export const CITY_HELP: HelpSection[] = [
  {
    title: "On foot",
    rows: [...WALKING_HELP, { action: "Get in or out", keys: ["E"], pad: "Y" }],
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
export function heldInput(held: Held, cameraYaw: number): CityInput {
  const { pad } = held;
  return {
    ...walkingInput(held, cameraYaw),
    throttle: clamp(keysAhead(held) + pad.rightTrigger - pad.leftTrigger, -1, 1),
    steer: leftwards(held),
    handbrake: holds(held, BINDINGS.handbrake),
  };
}

/** What a key or a button does when it goes down. */
export function pressOf(code: string, riding: boolean): CityPress | undefined {
  const presses: CityPress[] = riding ? ["interact", "reset"] : ["interact", "reset", "jump"];
  return presses.find((press) => BINDINGS[press].includes(code));
}
