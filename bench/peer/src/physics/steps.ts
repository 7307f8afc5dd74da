import * as RAPIER from "@dimforge/rapier3d-compat";
import type { Point, Scene } from "../scene.js";
import { Car } from "./car.js";
import { addScenery } from "./scenery.js";
import { createController, Walker } from "./walker.js";

/** The time of each measured tick, and where each mover was after it. */
export interface Steps {
  stepUs: number[];
  places: Point[][];
}

await RAPIER.init();

/** Runs the scene in a new world. */
export function measureSteps(scene: Scene): Steps {
  const { tick_hz, warm_up_ticks, measured_ticks } = scene.run;
  const tickS = 1 / tick_hz;
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = tickS;
  addScenery(world, scene.level);
  const cars = scene.cars.map((route) => new Car(world, scene, route));
  const walkers = scene.walkers.map((route) => new Walker(world, scene, route));
  const controller = createController(world, scene.walker);

  const steps: Steps = { stepUs: [], places: [] };
  for (let tick = 0; tick < warm_up_ticks + measured_ticks; tick++) {
    const startUs = cpuUs();
    for (const car of cars) car.drive(tickS);
    stepPipeline(world);
    for (const walker of walkers) walker.walk(controller, tickS);
    const elapsedUs = cpuUs() - startUs;
    if (tick >= warm_up_ticks) {
      steps.stepUs.push(elapsedUs);
      steps.places.push([...cars, ...walkers].map((mover) => mover.place()));
    }
  }
  world.free();
  return steps;
}

/** On a busy machine most ticks this long are interrupted, and a wall clock would count the wait. */
function cpuUs(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** `World.step`, less its search of every collider for ones that a soft body has made. */
function stepPipeline(world: RAPIER.World): void {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
}
