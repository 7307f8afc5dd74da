import { glyph } from "../../../ui/glyph";

const EYE = "M2 12c3-5 6.5-7 10-7s7 2 10 7c-3 5-6.5 7-10 7s-7-2-10-7Z";
const dot = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes in a square of 24. */
const PATHS = {
  tank: "M12 3l8 3v6c0 4-3 7.5-8 9.5C7 19.5 4 16 4 12V6Z",
  healer: "M9.5 4h5v5.5H20v5h-5.5V20h-5v-5.5H4v-5h5.5Z",
  damage: "M20 4l-1 5-8 8-4-4 8-8ZM5 11l8 8M8.5 15.5 4 20",
  stack: "M8.5 3 12 7l3.5-4M8.5 21l3.5-4 3.5 4M3 8.5 7 12l-4 3.5M21 8.5 17 12l4 3.5M12 12h.01",
  spread: `M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5${dot(12, 12, 2.5)}`,
  target: `${dot(12, 12, 6.5)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  tower: "M6 21h12l-2-11 2-2V3h-3v2.5h-1.5V3h-3v2.5H9V3H6v5l2 2Z",
  check: "M4 13l5.5 5.5L20 6",
  look_at: EYE + dot(12, 12, 2.5),
  look_away: `${EYE}${dot(12, 12, 2.5)}M4 21 20 3`,
  lie: "M7.5 8a4.5 4.5 0 1 1 7 3.8c-1.7 1-2.5 1.7-2.5 3.7M12 20.5h.01",
  number: "",
  chain:
    "M10 14l4-4M8.5 11 5 14.5a3.2 3.2 0 0 0 4.5 4.5l3.5-3.5M15.5 13 19 9.5A3.2 3.2 0 0 0 14.5 5L11 8.5",
  push: "M3 5v14M8 6l6 6-6 6M15 6l6 6-6 6",
  forward: "M12 21V4M5 11l7-7 7 7",
  back: "M12 3v17M5 13l7 7 7-7",
  left: "M19 21v-8a4 4 0 0 0-4-4H4M9 4 4 9l5 5",
  right: "M5 21v-8a4 4 0 0 1 4-4h11M15 4l5 5-5 5",
  sleep: "M4 11h8l-8 9h8M14 4h6l-6 7h6",
  confusion: "M12 12a2 2 0 1 1 3 1.5A4.5 4.5 0 1 1 12 5.5a7.5 7.5 0 1 1-8 7.5",
  stop: "M8.5 3h7L21 8.5v7L15.5 21h-7L3 15.5v-7ZM8 12h8",
  timer: "M6 3h12M6 21h12M7 3c0 9 10 9 10 18M17 3c0 9-10 9-10 18",
  hit: "M12 3 22 20H2ZM12 10v4M12 17h.01",
  death: "M8 21v-4a8 8 0 1 1 8 0v4ZM9 11h.01M15 11h.01M12 18v3",
  good: "M5 15l7-7 7 7",
  bad: "M5 9l7 7 7-7",
  sprint: "M13 2 5 14h6l-1 8 9-13h-6Z",
  brace: `${dot(12, 5, 2)}M12 7v14M8 11h8M4 14c1 5 4 7 8 7s7-2 8-7`,
  provoke: "M3 10v4h4l7 5V5l-7 5ZM18 8c2 2 2 6 0 8",
  jump: "M12 16V4M6 10l6-6 6 6M5 21h14",
  autopilot: "M5 8h14v11H5ZM12 8V4M9.5 13h.01M14.5 13h.01M2 12v3M22 12v3",
  host: "M4 19 3 7l5 4 4-7 4 7 5-4-1 12Z",
};

export type IconName = keyof typeof PATHS;

/** It takes the colour of its text. */
export function icon(name: IconName): SVGElement {
  return glyph(PATHS[name]);
}
