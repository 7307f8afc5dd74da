import { MathUtils } from "three";
import type { Held } from "./devices";

const { clamp } = MathUtils;

const FORWARD = ["KeyW", "ArrowUp"];
const BACK = ["KeyS", "ArrowDown"];
const LEFT = ["KeyA", "ArrowLeft"];
const RIGHT = ["KeyD", "ArrowRight"];
const RUN = ["ShiftLeft", "ShiftRight", "PadRT", "PadLeftStick"];

export interface WalkingInput {
  /** The wished direction in world space, of length up to 1. */
  move_x: number;
  move_z: number;
  run: boolean;
}

/** Whether any of these keys and buttons is down. */
export function holds({ keys, pad }: Held, codes: readonly string[]): boolean {
  return codes.some((code) => keys.has(code) || pad.buttons.includes(code));
}

/** From -1 to 1, by the keyboard alone. */
export function keysAhead(held: Held): number {
  return Number(holds(held, FORWARD)) - Number(holds(held, BACK));
}

/** From -1 to 1, by the keyboard and the left stick. */
export function leftwards(held: Held): number {
  return clamp(Number(holds(held, LEFT)) - Number(holds(held, RIGHT)) - held.pad.move.right, -1, 1);
}

/** Ahead is the way that the camera faces. */
export function walkingInput(held: Held, cameraYaw: number): WalkingInput {
  const ahead = clamp(keysAhead(held) + held.pad.move.up, -1, 1);
  const left = leftwards(held);
  const length = Math.max(Math.hypot(ahead, left), 1);
  const [sin, cos] = [Math.sin(cameraYaw), Math.cos(cameraYaw)];
  return {
    move_x: (ahead * sin + left * cos) / length,
    move_z: (ahead * cos - left * sin) / length,
    run: holds(held, RUN),
  };
}
