import type { Held } from "@tickhost/kit/page";
import type { HelpSection } from "../../ui/help";
import type { RaidInput, RaidPress } from "./types";

const HOLDS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  turn: ["ShiftLeft", "ShiftRight", "PadLT"],
};

export type Action = RaidPress | "autopilot" | "pause" | "lobby" | "view";

/** By key code, or by a gamepad's. */
export const ACTIONS: Partial<Record<string, Action>> = {
  Space: "jump",
  PadA: "jump",
  Digit1: "sprint",
  PadX: "sprint",
  Digit2: "brace",
  PadB: "brace",
  Digit3: "provoke",
  PadY: "provoke",
  Digit4: "autopilot",
  PadLB: "autopilot",
  Enter: "start",
  NumpadEnter: "start",
  PadRB: "start",
  KeyP: "pause",
  KeyL: "lobby",
  KeyV: "view",
  PadRightStick: "view",
};

export const RAID_HELP: HelpSection[] = [
  {
    title: "Raider",
    rows: [
      { action: "Run", keys: ["WASD", "Arrows"], pad: "Left stick" },
      { action: "Hold to turn on the spot", keys: ["Shift"], pad: "LT" },
      { action: "Face a point", keys: ["Click"] },
      { action: "Jump", keys: ["Space"], pad: "A" },
      { action: "Sprint", keys: ["1"], pad: "X" },
      { action: "Brace against knockbacks", keys: ["2"], pad: "B" },
      { action: "Provoke, as a tank", keys: ["3"], pad: "Y" },
      { action: "Autopilot", keys: ["4"], pad: "LB" },
      { action: "The whole arena, or close up", keys: ["V"], pad: "Press right stick" },
    ],
  },
  {
    title: "Room",
    rows: [
      { action: "Lobby", keys: ["L"] },
      { action: "Start a pull, as the host", keys: ["Enter"], pad: "RB" },
      { action: "Pause, as the host", keys: ["P"] },
    ],
  },
];

/** Turns what the player holds into the game's input. */
export class Steering {
  autopilot = false;
  /** It is kept until the player runs, so that a tap between two ticks is not lost. */
  face: number | null = null;

  input({ keys, pad }: Held, cameraYaw: number): RaidInput {
    const held = (hold: keyof typeof HOLDS) =>
      Number(HOLDS[hold].some((code) => keys.has(code) || pad.buttons.includes(code)));
    const ahead = held("forward") - held("back") + pad.move.up;
    const left = held("left") - held("right") - pad.move.right;
    const length = Math.max(Math.hypot(ahead, left), 1);
    const [sin, cos] = [Math.sin(cameraYaw), Math.cos(cameraYaw)];
    const [x, z] = [(ahead * sin + left * cos) / length, (ahead * cos - left * sin) / length];
    const turning = held("turn") > 0;
    if (ahead !== 0 || left !== 0) this.face = turning ? Math.atan2(x, z) : null;
    const { face, autopilot } = this;
    return { move_x: turning ? 0 : x, move_z: turning ? 0 : z, face, autopilot };
  }
}
