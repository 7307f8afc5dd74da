import type { Spread } from "../statistics.js";
import { figure } from "./measure.js";

/** What goes with every figure of bytes, to show that none were saved by showing less. */
export interface Picture {
  staleness_p99_ms: number;
  drawn_error_m: Spread;
}

export const PICTURE_HEAD = ["Staleness, p99, ms", "Drawn error: median, p99, worst, mm"];

export function pictureCells({ staleness_p99_ms, drawn_error_m: error }: Picture): string[] {
  const errors = [error.p50, error.p99, error.max].map((metres) => figure(metres * 1000, 2));
  return [figure(staleness_p99_ms), errors.join(", ")];
}
