import { MathUtils } from "three";
import type { CameraSite } from "../../../level/format";
import type { CityEntity, Pedestrian, SecurityCamera } from "../types";

export type Sentry = Pedestrian | SecurityCamera;

/** The suspicion at which the alarm is raised. */
const SURE = 8;
/** The least worry of one who is looking into something. */
const WARY = 0.4;
const ENEMY_COLORS: Partial<Record<Pedestrian["role"], string>> = {
  chaser: "#ff2d9b",
  officer: "#2f7bff",
  guard: "#ff3b30",
};

/** Whether it is a guard, a civilian or a camera, and is keeping watch. */
export function isWatching(it: CityEntity): it is Sentry {
  if (it.kind === "camera") return it.lens === "on";
  if (it.kind !== "pedestrian" || (it.role !== "guard" && it.role !== "civilian")) return false;
  return it.status === "awake" && !it.ride && it.mood !== "indoors";
}

/** From 0 for one who is at ease to 1 for one who knows of an intruder. */
export function worryOf(sentry: Sentry): number {
  if (sentry.kind === "camera") return sentry.sees ? 1 : 0;
  const { mood, suspicion } = sentry;
  if (mood === "chasing" || mood === "arresting" || mood === "fleeing") return 1;
  const share = Math.min(suspicion / SURE, 1);
  // One who searches has lost sight of their quarry, however sure they were.
  if (mood === "searching") return MathUtils.clamp(share, WARY, 0.7);
  return mood === "suspicious" ? Math.max(share, WARY) : share;
}

/** What is shown over a sentry's head. */
export function markOf(worry: number): "?" | "!" | undefined {
  if (worry >= 1) return "!";
  return worry > 0 ? "?" : undefined;
}

/** Which way a camera that is on looks, at the room's time `seconds`. */
export function cameraYaw(
  { yaw_deg = 0, sweep_deg = 0 }: CameraSite,
  seconds: number,
  periodS: number,
): number {
  return MathUtils.degToRad(yaw_deg + sweep_deg * Math.sin((2 * Math.PI * seconds) / periodS));
}

/** The minimap's colour for a chaser, an officer or an alert guard. Nobody else has one. */
export function enemyColor({ role, mood, status }: Pedestrian): string | undefined {
  const isAlert = mood === "searching" || mood === "chasing" || mood === "arresting";
  const isOut = status === "dead" || status === "knocked_out" || status === "asleep";
  return isOut || (role === "guard" && !isAlert) ? undefined : ENEMY_COLORS[role];
}
