// Calls bench/engine.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Motion, parseMotion } from "../motion.js";
import type { Traffic } from "../patches/measure.js";
import type { Steps } from "../physics/steps.js";
import type { Scene } from "../scene.js";
import { call } from "../system/child.js";

interface CitySteps {
  step_us: number[];
  counts: { traffic: number; crowd: number };
}

/** The engine on one scene, which it generates and keeps in `folder`. */
export class Engine {
  readonly scene: Scene;
  readonly sceneFile: string;
  private readonly motionFile: string;

  constructor(
    readonly program: string,
    folder: string,
    ground: string,
    seed: number,
  ) {
    const text = call(program, ["scene", ground, String(seed)]);
    this.scene = JSON.parse(text) as Scene;
    this.sceneFile = join(folder, `${ground}.json`);
    this.motionFile = join(folder, `${ground}.motion`);
    writeFileSync(this.sceneFile, text);
  }

  steps(): Steps {
    const [{ step_us }, motion] = this.measure<{ step_us: number[] }>("steps");
    return { stepUs: step_us, places: motion.map((frame) => frame.map((mover) => mover.pos)) };
  }

  city(seed: number): CitySteps {
    return JSON.parse(call(this.program, ["city", String(seed)])) as CitySteps;
  }

  snapshots(): [Traffic, Motion] {
    return this.measure("snapshots");
  }

  private measure<T>(command: string): [T, Motion] {
    const figures = JSON.parse(call(this.program, [command, this.sceneFile, this.motionFile])) as T;
    return [figures, parseMotion(readFileSync(this.motionFile), this.scene)];
  }
}
