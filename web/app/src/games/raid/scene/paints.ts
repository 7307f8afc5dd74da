import type { Intent } from "../telegraph";
import type { Paint } from "./decals";

/** Each has a pattern of its own, so that none is told by its colour alone. */
export const PAINTS: Record<Intent | "hazard" | "held", Paint> = {
  avoid: { color: "#ff7a24", pattern: "stripes", body: 0.2, edge: 1, marks: 0.16 },
  stack: { color: "#ffd84a", pattern: "in", body: 0.13, edge: 1, marks: 0.85 },
  spread: { color: "#c583ff", pattern: "dots", body: 0.15, edge: 1, marks: 0.5 },
  tower: { color: "#45cfff", pattern: "rings", body: 0.16, edge: 1, marks: 0.45 },
  /** A tower that has enough raiders in it. */
  held: { color: "#62f0b0", pattern: "rings", body: 0.16, edge: 1, marks: 0.45 },
  boon: { color: "#6df08c", pattern: "crosses", body: 0.12, edge: 0.9, marks: 0.6 },
  gaze: { color: "#ff7fd4", body: 0.08, edge: 0.9 },
  push: { color: "#b5e3ff", body: 0.06, edge: 0.8 },
  hazard: { color: "#f0306a", pattern: "mesh", body: 0.36, edge: 1, marks: 0.45 },
};
