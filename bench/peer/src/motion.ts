import type { Point, Scene } from "./scene.js";

export type Quaternion = [x: number, y: number, z: number, w: number];

/** One mover on one tick. A walker's position is that of its feet. */
export interface Sample {
  pos: Point;
  rot: Quaternion;
  vel: Point;
}

/** Frame after frame of every mover, cars first. */
export type Motion = Sample[][];

const SAMPLE_BYTES = 40;

/** Reads what bench/engine/src/motion.rs writes. */
export function parseMotion(bytes: Buffer, scene: Scene): Motion {
  const movers = scene.cars.length + scene.walkers.length;
  return Array.from({ length: bytes.length / SAMPLE_BYTES / movers }, (_, frame) =>
    Array.from({ length: movers }, (__, mover): Sample => {
      const at = (index: number) =>
        bytes.readFloatLE((frame * movers + mover) * SAMPLE_BYTES + index * 4);
      return {
        pos: [at(0), at(1), at(2)],
        rot: [at(3), at(4), at(5), at(6)],
        vel: [at(7), at(8), at(9)],
      };
    }),
  );
}

export function distance(a: readonly number[], b: readonly number[]): number {
  return Math.hypot(...a.map((part, index) => part - b[index]!));
}

/** The angle between two rotations, by the chord between their quaternions. */
export function angleBetween(a: Quaternion, b: Quaternion): number {
  const opposite = b.map((part) => -part);
  return 4 * Math.asin(Math.min(distance(a, b), distance(a, opposite)) / 2);
}
