import type { Vector } from "@tickhost/sdk";
import { clamp } from "../../math";
import type { CityEvent } from "./types";

type Name = Exclude<keyof CityEvent, "shot" | "wound" | "deed">;

/** An event, as far as it is seen and heard. */
export interface Happening {
  name: Name;
  pos: Vector;
  /** From 0.1 to 1. */
  force: number;
}

/** The strength, or the radius, at which each has all its force. */
const FULL_FORCE: Record<Name, number> = {
  crash: 20,
  blast: 20,
  thud: 15,
  pop: 1,
  snap: 1,
};

/** An old recording's events may have other names or fields, and those give nothing. */
export function happeningOf(event: CityEvent): Happening | undefined {
  for (const name of Object.keys(FULL_FORCE) as Name[]) {
    const fields: { pos: Vector; strength?: number; radius?: number } | undefined = event?.[name];
    if (
      !Array.isArray(fields?.pos) ||
      ![0, 1, 2].every((axis) => Number.isFinite(fields.pos[axis]))
    )
      continue;
    const size = Number(fields.strength ?? fields.radius ?? 1) || 0;
    return { name, pos: fields.pos, force: clamp(size / FULL_FORCE[name], 0.1, 1) };
  }
  return undefined;
}
