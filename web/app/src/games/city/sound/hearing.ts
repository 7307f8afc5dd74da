import type { Vector } from "@tickhost/sdk";
import { type Camera, Vector3 } from "three";
import { clamp } from "../../../math";

/** How a sound reaches the listener. */
export interface Heard {
  gain: number;
  /** From -1 at the left to 1 at the right. */
  pan: number;
  distance: number;
}

export const SOUND_M_S = 343;
/** Within this share of its range a sound is at its loudest. */
const CLOSE = 0.08;
/** Something this near is hardly to one side. */
const HEAD_M = 3;
const offset = new Vector3();

/** `range` is the distance at which it has faded to nothing. */
export function hear(camera: Camera, pos: Vector, range: number): Heard {
  const distance = offset.fromArray(pos).applyMatrix4(camera.matrixWorldInverse).length();
  const share = Math.min(distance / range, 1);
  const gain = (CLOSE / Math.max(share, CLOSE)) * (1 - share * share);
  return { gain, pan: (0.9 * offset.x) / Math.max(distance, HEAD_M), distance };
}

/** The few that are heard best, loudest first. */
export function loudest<T extends { pos: Vector }>(
  camera: Camera,
  sources: readonly T[],
  range: number,
  most: number,
): (Heard & { source: T })[] {
  return sources
    .map((source) => ({ source, ...hear(camera, source.pos, range) }))
    .filter(({ gain }) => gain > 0)
    .toSorted((a, b) => a.distance - b.distance)
    .slice(0, most);
}

/** What multiplies the pitch of a source whose distance grows at this speed. */
export function doppler(recedingMS: number): number {
  return SOUND_M_S / (SOUND_M_S + clamp(recedingMS, -70, 70));
}
