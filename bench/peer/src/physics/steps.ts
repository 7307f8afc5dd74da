import type { Point, Scene } from "../scene.js";
import { Town } from "./town.js";

/** The time of each measured tick, and where each mover was after it. */
export interface Steps {
  stepUs: number[];
  places: Point[][];
}

/** Runs the scene in a new world. */
export function measureSteps(scene: Scene): Steps {
  const { warm_up_ticks, measured_ticks } = scene.run;
  const town = new Town(scene);
  const steps: Steps = { stepUs: [], places: [] };
  for (let tick = 0; tick < warm_up_ticks + measured_ticks; tick++) {
    const startUs = cpuUs();
    town.step();
    const elapsedUs = cpuUs() - startUs;
    if (tick >= warm_up_ticks) {
      steps.stepUs.push(elapsedUs);
      steps.places.push(town.movers.map((mover) => mover.place()));
    }
  }
  town.free();
  return steps;
}

/** On a busy machine most ticks this long are interrupted, and a wall clock would count the wait. */
function cpuUs(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}
