import { Color } from "three";
import type { Species } from "./particles";

const GRAVITY = -9.81;
const hues = (birth: string, end = birth) => [new Color(birth), new Color(end)] as const;

export const TYRE_SMOKE: Species = {
  stuff: "smoke",
  colors: hues("#f4f3f0"),
  radii: [0.25, 1.1],
  opacity: 0.36,
  lifeS: 1.2,
  speed: 1.4,
  dragPerS: 2.5,
  lift: 1.2,
};

export const DUST: Species = { ...TYRE_SMOKE, colors: hues("#d8c8aa"), speed: 4, opacity: 0.45 };

export const STEAM: Species = {
  ...TYRE_SMOKE,
  colors: hues("#c9cbcf", "#e4e5e8"),
  radii: [0.15, 0.75],
  lifeS: 1.7,
  speed: 0.6,
  lift: 3,
};

export const SOOT: Species = {
  ...STEAM,
  colors: hues("#1c1b1c", "#4b4a4c"),
  radii: [0.25, 1.3],
  opacity: 0.55,
  lifeS: 2.8,
  speed: 1,
  dragPerS: 1.4,
};

export const FIREBALL: Species = {
  stuff: "flame",
  colors: hues("#ffd45e", "#c9300a"),
  radii: [0.5, 1.5],
  opacity: 0.9,
  lifeS: 0.8,
  speed: 11,
  dragPerS: 4.5,
  lift: 7,
};

export const FLASH: Species = {
  stuff: "light",
  colors: hues("#fff6d8", "#ff9a3c"),
  radii: [1, 1.3],
  opacity: 1,
  lifeS: 0.25,
  speed: 0,
  dragPerS: 0,
  lift: 0,
};

export const SPARKS: Species = {
  stuff: "flame",
  colors: hues("#fff2b0", "#ff6a12"),
  radii: [0.07, 0.03],
  opacity: 1,
  lifeS: 0.55,
  speed: 9,
  dragPerS: 1,
  lift: GRAVITY,
};

export const DEBRIS: Species = {
  ...SPARKS,
  stuff: "smoke",
  colors: hues("#26272b"),
  radii: [0.065, 0.065],
  lifeS: 1,
  speed: 6,
  dragPerS: 0.3,
};

export const SPRAY: Species = {
  stuff: "smoke",
  colors: hues("#ffffff", "#cfe8f5"),
  radii: [0.1, 0.42],
  opacity: 0.5,
  lifeS: 0.75,
  speed: 2.4,
  dragPerS: 0.8,
  lift: GRAVITY,
};

/** What a tyre lifts off a wet road. */
export const MIST: Species = { ...TYRE_SMOKE, colors: hues("#c3ccd4"), opacity: 0.14, lifeS: 0.5 };

export const BUBBLES: Species = { ...SPRAY, radii: [0.05, 0.22], speed: 0.3, lift: 0, lifeS: 1 };

export const MUZZLE_FLASH: Species = { ...FLASH, radii: [0.3, 0.2], opacity: 0.4, lifeS: 0.06 };

export const MUZZLE_FLAME: Species = {
  ...MUZZLE_FLASH,
  stuff: "flame",
  colors: hues("#ffb02e", "#ff7412"),
  radii: [0.12, 0.08],
  opacity: 1,
};

export const GUN_SMOKE: Species = { ...STEAM, radii: [0.04, 0.2], opacity: 0.2, lifeS: 0.5 };

export const ROCKET_SMOKE: Species = { ...STEAM, radii: [0.25, 0.8], lifeS: 1.4, lift: 0.6 };

export const BLOOD: Species = {
  ...SPRAY,
  colors: hues("#c41818", "#7a0e0e"),
  radii: [0.07, 0.12],
  opacity: 0.85,
  lifeS: 0.4,
};
