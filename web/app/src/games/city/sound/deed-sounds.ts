import type { Act } from "../types";
import { click, notes, type Recipe, recipe } from "./layers";

export const DEED_SOUNDS: Record<Act, Recipe> = {
  talk: recipe(30, ...notes("triangle", 0.08, 220, 262, 196)),
  use: recipe(30, ...notes("sine", 0.07, 880, 1175)),
  hack: recipe(30, ...notes("square", 0.05, 1320, 740, 1760, 990, 2090)),
  unlock: recipe(40, click(1500), click(2600, 0.09), ["sine", 1320, 1320, 0.2, 0.25, 0.12]),
  pick: recipe(30, click(4200), click(3600, 0.07), click(1400, 0.2)),
  rattle: recipe(40, click(900), click(1100, 0.07), click(850, 0.15), click(1050, 0.21)),
  carjack: recipe(50, click(1200), ["lowpass", 900, 250, 1.2, 0.3, 0.08]),
  pick_up: recipe(25, ["sine", 520, 1040, 0.35, 0.16], ["highpass", 3000, 4000, 0.12, 0.08]),
  buy: recipe(30, click(1800), ...notes("sine", 0.12, 1568, 2093)),
  respray: recipe(60, ["highpass", 4500, 6000, 0.5, 0.7], ["highpass", 4500, 6000, 0.5, 1, 0.4]),
  refuel: recipe(50, ["bandpass", 300, 700, 1.4, 1], ["sine", 1400, 1400, 0.25, 0.5, 0.6]),
  store: recipe(60, ["lowpass", 500, 200, 1.6, 0.9], ["sine", 110, 45, 0.7, 0.25, 0.6]),
  fetch: recipe(60, ["lowpass", 200, 600, 1.6, 0.9], ...notes("sine", 0.12, 660, 880)),
  arrest: recipe(50, click(3000), click(3400, 0.05), click(3800, 0.1), click(1500, 0.3)),
  switch: recipe(30, click(700), ...notes("sine", 0.1, 740, 494)),
  hand: recipe(25, ["highpass", 3000, 4000, 0.12, 0.08], ...notes("sine", 0.08, 660, 520)),
  detain: recipe(50, click(3000), click(3400, 0.05), click(3800, 0.1)),
};

export const DOOR_SOUNDS = {
  opening: recipe(40, click(1700), ["triangle", 310, 420, 0.08, 0.35, 0.04]),
  shutting: recipe(50, ["sine", 140, 55, 0.6, 0.16], ["lowpass", 900, 250, 0.9, 0.12], click(2000)),
};
