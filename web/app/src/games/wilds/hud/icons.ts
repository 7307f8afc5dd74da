import { glyph } from "../../../ui/glyph";
import type { Chassis } from "../types";

const OUTLINES: Record<Chassis, string> = {
  walker: "M6 4h12v8H6ZM10 8h.01M14 8h.01M9 12v5h6v-5M10 17v4H7M14 17v4h3",
  rover: "M3 11h18v4H3ZM15 11V7M12 4h7v3h-7ZM7 16a2.5 2.5 0 1 0 .01 0M17 16a2.5 2.5 0 1 0 .01 0",
  crawler: "M5 14a7 8 0 0 1 14 0ZM6 14l-4 2v4M18 14l4 2v4M10 14l-2 6M14 14l2 6",
};

/** It takes the colour of its text. */
export function chassisIcon(chassis: Chassis): SVGElement {
  return glyph(OUTLINES[chassis] ?? OUTLINES.walker);
}
