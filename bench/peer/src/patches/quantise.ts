// Turns samples into whole numbers and back, in the engine's own steps.

import type { Quaternion, Sample } from "../motion.js";
import type { Point, Precision } from "../scene.js";

export type Kind = "car" | "walker";

/** Whole numbers by name. */
export type Lanes = Record<string, number>;

/** The bits that each lane needs in this scene, its sign included. */
export const BITS: Record<Kind, Lanes> = {
  car: { x: 16, y: 16, z: 16, largest: 2, a: 10, b: 10, c: 10, vx: 10, vy: 8, vz: 10 },
  walker: { x: 16, y: 16, z: 16, yaw: 11, vx: 8, vy: 8, vz: 8 },
};

export function quantise(kind: Kind, { pos, rot, vel }: Sample, steps: Precision): Lanes {
  const [x, y, z] = counts(pos, steps.position_m);
  const [vx, vy, vz] = counts(vel, steps.velocity_m_s);
  if (kind === "walker") {
    const yaw = Math.round((2 * Math.atan2(rot[1], rot[3])) / steps.angle_rad);
    return { x, y, z, vx, vy, vz, yaw };
  }
  const sizes = rot.map(Math.abs);
  const largest = sizes.indexOf(Math.max(...sizes));
  // A quaternion's parts change by half of the angle turned.
  const step = (Math.sign(rot[largest]!) * steps.angle_rad) / 2;
  const [a, b, c] = counts(rot.toSpliced(largest, 1) as Point, step);
  return { x, y, z, vx, vy, vz, largest: largest - 2, a, b, c };
}

export function restore(kind: Kind, lanes: Lanes, steps: Precision): Sample {
  const worth = (names: string[], step: number) =>
    names.map((name) => (lanes[name] ?? 0) * step) as Point;
  const pos = worth(["x", "y", "z"], steps.position_m);
  const vel = worth(["vx", "vy", "vz"], steps.velocity_m_s);
  if (kind === "walker") {
    const half = (lanes.yaw! * steps.angle_rad) / 2;
    return { pos, vel, rot: [0, Math.sin(half), 0, Math.cos(half)] };
  }
  const three = worth(["a", "b", "c"], steps.angle_rad / 2);
  const fourth = Math.sqrt(1 - Math.hypot(...three) ** 2);
  return { pos, vel, rot: three.toSpliced(lanes.largest! + 2, 0, fourth) as Quaternion };
}

function counts(point: Point, step: number): Point {
  return point.map((part) => Math.round(part / step)) as Point;
}
