import { click, notes, recipe } from "./layers";

/** Only the player whom they are for hears these. */
export const MISSION_SOUNDS = {
  buzz: recipe(10, ["square", 150, 140, 0.12, 0.25], ["square", 150, 140, 0.12, 0.25, 0.3]),
  shutter: recipe(10, click(3200), click(2200, 0.08)),
  count: recipe(10, ["sine", 660, 660, 0.35, 0.3]),
  go: recipe(10, ["sine", 1320, 1320, 0.35, 0.7]),
  progress: recipe(10, ...notes("sine", 0.08, 784, 1175)),
  won: recipe(10, ...notes("triangle", 0.14, 523, 659, 784, 1047)),
  lost: recipe(10, ...notes("triangle", 0.2, 392, 330, 262)),
};
