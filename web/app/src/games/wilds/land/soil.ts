import { Color, MathUtils } from "three";

const { smoothstep } = MathUtils;
const BED = new Color("#5f7f74");
const SAND = new Color("#dbd2a8");
const LUSH = new Color("#5fa844");
const DRY = new Color("#a3bd55");
const HEATH = new Color("#a5b868");
const FOREST_FLOOR = new Color("#4f8a3d");
const CANOPY = new Color("#2f6336");
const EARTH = new Color("#94805a");
const ROCK = new Color("#8f8e8c");

/** What decides the colour of a point of the ground. */
export interface Spot {
  x: number;
  z: number;
  /** Over the water. */
  height: number;
  /** Rise over run. */
  slope: number;
  /** The forest's density, from 0 to 1. */
  woods: number;
}

/** From 0 to 1, in patches about `span` across. */
export function patches(x: number, z: number, span: number): number {
  const [u, v] = [(x / span) * 3, (z / span) * 3];
  return (
    0.5 + 0.5 * Math.sin(u + 1.7 * Math.sin(v * 0.73)) * Math.sin(v + 1.3 * Math.sin(u * 0.61))
  );
}

/** `distant`, from 0 to 1, lets the ground stand in for trees that are too far away to draw. */
export function soilColor(
  { x, z, height, slope, woods }: Spot,
  distant: number,
  out: Color,
): Color {
  const mottle = patches(x, z, 13) - 0.5;
  out.lerpColors(LUSH, DRY, patches(x, z, 90) * 0.6 + smoothstep(height, 2, 70) * 0.4);
  out.lerp(HEATH, smoothstep(height, 80, 170));
  const wooded = smoothstep(woods + mottle * 0.15, 0.15, 0.7);
  out.lerp(FOREST_FLOOR, wooded * 0.75).lerp(CANOPY, wooded * distant);
  out.lerp(EARTH, smoothstep(slope + mottle * 0.15, 0.55, 0.75) * 0.7);
  out.lerp(ROCK, smoothstep(slope + mottle * 0.15, 0.7, 0.9));
  out.lerp(SAND, 1 - smoothstep(height + mottle * 0.2, 0.22, 0.78));
  return out.lerp(BED, 1 - smoothstep(height, -2.2, 0));
}

/** Whether {@link soilColor} is that of grass. */
export function isGrassy({ height, slope }: Spot): boolean {
  return height > 0.75 && slope < 0.55;
}
