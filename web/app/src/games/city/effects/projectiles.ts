import { Color, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { lamplit } from "../../../render/exposed";
import { HeldThings } from "../models/held-things";
import type { Projectile } from "../types";
import type { Particles } from "./particles";
import { ROCKET_SMOKE } from "./species";
import type { Sprites } from "./sprites";

const PUFF_GAP_M = 0.6;
/** A longer step is a seek, and not flight. */
const LONGEST_STEP_M = 30;
const [EXHAUST, FUSE] = [new Color("#ffb545"), new Color("#ff3a1e")];
const [AHEAD, ACROSS] = [new Vector3(0, 0, 1), new Vector3(1, 0, 0)];
/** Larger than life, so that one can be seen and run from. */
const SIZE = new Vector3(1.4, 1.4, 1.4);
const [pose, turn, at, way] = [new Matrix4(), new Quaternion(), new Vector3(), new Vector3()];

/** Rockets with their flames and trails, and grenades with their fuses. */
export class Projectiles {
  private readonly things: HeldThings;
  private readonly trailEnds = new WeakMap<Projectile, Vector3>();

  constructor(
    parent: Object3D,
    private readonly particles: Particles,
    private readonly sprites: Sprites,
  ) {
    this.things = new HeldThings(parent, lamplit());
  }

  clear(): void {
    this.things.clear();
  }

  draw(projectile: Projectile, clockS: number): void {
    at.fromArray(projectile.pos);
    way.fromArray(projectile.vel).normalize();
    if (projectile.weapon !== "rocket") {
      // It tumbles by the way that it has come, and so lies still once it stops.
      turn.setFromAxisAngle(ACROSS, (at.x + at.z) * 2);
      this.things.add("grenade", pose.compose(at, turn, SIZE));
      return this.sprites.add("light", at, 0.45, FUSE, 0.6 + 0.3 * Math.sin(clockS * 15));
    }
    this.things.add("missile", pose.compose(at, turn.setFromUnitVectors(AHEAD, way), SIZE));
    this.trail(projectile, at.addScaledVector(way, -0.7));
    this.sprites.add("light", at, 1.1, EXHAUST, 0.8);
    for (const radius of [0.24, 0.19, 0.13]) {
      this.sprites.add("flame", at, radius, EXHAUST, 0.9, clockS * 40);
      at.addScaledVector(way, -0.25);
    }
  }

  private trail(rocket: Projectile, tail: Vector3): void {
    const end = this.trailEnds.get(rocket) ?? tail.clone();
    this.trailEnds.set(rocket, end);
    if (end.distanceTo(tail) > LONGEST_STEP_M) end.copy(tail);
    for (let left; (left = end.distanceTo(tail)) > PUFF_GAP_M;) {
      this.particles.trail(ROCKET_SMOKE, end.lerp(tail, PUFF_GAP_M / left), 1);
    }
  }
}
