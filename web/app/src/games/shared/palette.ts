import { SEAT_COLORS } from "@tickhost/kit/page";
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

export const seatColor = swatches(...SEAT_COLORS);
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
