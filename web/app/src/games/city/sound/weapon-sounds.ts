import type { Weapon } from "../types";
import { click, notes, type Recipe, recipe } from "./layers";

const SHOTS: Record<Weapon, Recipe> = {
  fists: recipe(25, ["bandpass", 500, 1600, 0.7, 0.18]),
  pistol: recipe(260, ["bandpass", 2400, 600, 2, 0.16], ["sine", 240, 60, 0.7, 0.12]),
  shotgun: recipe(
    320,
    ["lowpass", 4200, 200, 2.2, 0.5],
    ["sine", 130, 38, 1, 0.28],
    click(1500, 0.42),
    click(2100, 0.56),
  ),
  rifle: recipe(
    400,
    ["highpass", 2600, 1200, 0.8, 0.07],
    ["lowpass", 1900, 260, 1.5, 0.2],
    ["square", 150, 60, 0.25, 0.07],
  ),
  rocket: recipe(260, ["sine", 110, 40, 0.9, 0.3], ["bandpass", 500, 2400, 1.8, 1.1]),
  grenade: recipe(25, click(3600), ["bandpass", 400, 1200, 0.7, 0.25, 0.05]),
  tranquilizer: recipe(25, ["highpass", 3000, 6000, 0.4, 0.12], ["sine", 700, 250, 0.25, 0.07]),
};

/** Each weapon, a wound, and what only the shooter hears. */
export const WEAPON_SOUNDS = {
  ...SHOTS,
  wound: recipe(50, ["lowpass", 1100, 220, 1.3, 0.11], ["sine", 170, 70, 0.6, 0.1]),
  empty: recipe(20, click(3200), click(1900, 0.05)),
  hit_body: recipe(20, ["triangle", 1300, 1000, 0.35, 0.07]),
  hit_head: recipe(20, ...notes("sine", 0.05, 1760, 2640)),
  hit_spared: recipe(20, ...notes("sine", 0.08, 880, 880)),
  hit_fatal: recipe(20, ...notes("triangle", 0.08, 990, 660, 440)),
};
