import * as RAPIER from "@dimforge/rapier3d-compat";
import type { Scene } from "../scene.js";
import { Car } from "./car.js";
import { addScenery } from "./scenery.js";
import { createController, Walker } from "./walker.js";

await RAPIER.init();

/** The scene in a world of its own. Its motion follows from the scene alone. */
export class Town {
  readonly cars: Car[];
  readonly walkers: Walker[];
  /** Cars first. */
  readonly movers: (Car | Walker)[];
  private readonly world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  private readonly controller: RAPIER.KinematicCharacterController;
  private readonly tickS: number;

  constructor(scene: Scene) {
    const { world } = this;
    world.timestep = this.tickS = 1 / scene.run.tick_hz;
    addScenery(world, scene.level);
    this.cars = scene.cars.map((route) => new Car(world, scene, route));
    this.walkers = scene.walkers.map((route) => new Walker(world, scene, route));
    this.movers = [...this.cars, ...this.walkers];
    this.controller = createController(world, scene.walker);
  }

  step(): void {
    for (const car of this.cars) car.drive(this.tickS);
    stepPipeline(this.world);
    for (const walker of this.walkers) walker.walk(this.controller, this.tickS);
  }

  free(): void {
    this.world.free();
  }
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
