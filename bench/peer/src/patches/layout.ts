// The ways to lay lanes out in fields. Each changed field costs a byte besides its value, so lanes
// that change together are cheaper in one field, and lanes that often rest are cheaper apart.

import { BITS, type Kind, type Lanes } from "./quantise.js";

/** The lanes of each field. */
export type Layout = string[][];

const POSITION = ["x y z", "x+z y"];
const TURN = { car: ["largest+a+b+c", "largest a b c"], walker: ["yaw"] };
const VELOCITY = ["vx vy vz", "vx+vz vy", "vx+vy+vz"];

/** Every layout that is tried for a kind. */
export function layouts(kind: Kind, withVelocity: boolean): Layout[] {
  const poses = POSITION.flatMap((position) => TURN[kind].map((turn) => `${position} ${turn}`));
  const all = withVelocity ? poses.flatMap((it) => VELOCITY.map((vel) => `${it} ${vel}`)) : poses;
  return all.map((layout) => layout.split(" ").map((field) => field.split("+")));
}

export function fieldType(kind: Kind, field: string[]): "uint8" | "uint16" | "uint32" {
  const bits = field.reduce((sum, lane) => sum + BITS[kind][lane]!, 0);
  return bits <= 8 ? "uint8" : bits <= 16 ? "uint16" : "uint32";
}

export function pack(kind: Kind, field: string[], lanes: Lanes): number {
  return field.reduce((packed, lane) => {
    const range = 2 ** BITS[kind][lane]!;
    return packed * range + lanes[lane]! + range / 2;
  }, 0);
}

export function unpack(kind: Kind, field: string[], packed: number, lanes: Lanes): void {
  for (const lane of field.toReversed()) {
    const range = 2 ** BITS[kind][lane]!;
    lanes[lane] = (packed % range) - range / 2;
    packed = Math.floor(packed / range);
  }
}
