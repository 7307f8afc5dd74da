import { Color } from "three";
import { cycle } from "../../math";

/** A colour for both the scene and the page. */
export interface Swatch {
  color: Color;
  css: string;
}

/** Gives a colour for any index, by going round the list. */
export function swatches(...styles: string[]): (index: number) => Swatch {
  const all = styles.map((css) => ({ css, color: new Color(css) }));
  return (index) => cycle(all, index);
}

export const seatColor = swatches(
  "#ff6b3d",
  "#2f9bff",
  "#ffc933",
  "#b565f0",
  "#22c58b",
  "#ff6fae",
  "#25cfe0",
  "#a5d83a",
  "#e23d4d",
  "#6470f3",
  "#f4f1e8",
  "#a8693a",
  "#0f8a8a",
  "#d92bc4",
  "#ffb49a",
  "#a9c4ff",
);
export const skinColor = swatches("#f2c49b", "#a86e48", "#e0a878", "#74492f", "#f7d5b8");
export const hairColor = swatches(
  "#4a2f1f",
  "#1e1a1c",
  "#d9a746",
  "#2b1f1a",
  "#a3471f",
  "#8b8b90",
  "#33231c",
);
