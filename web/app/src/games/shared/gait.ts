import { MathUtils } from "three";
import { clamp, easing } from "../../math";
import { blendLimbs, type Figure, limbs, type Limbs } from "./figure";
import { BONES } from "./person-model";

/** What a person is doing. */
export interface Motion {
  /** Over the ground. */
  speed: number;
  airborne: boolean;
  swimming?: boolean;
}

const LEADING_IN_AIR = limbs([0.95, -1.2], [-0.6, 0.6, 0.7]);
const TRAILING_IN_AIR = limbs([-0.3, -0.7], [1.3, 0.9, 0.5]);
const SWIMMING_HIP_HEIGHT = 1.08;

/** One person's animation: standing, walking, running, jumping and swimming, blended. */
export class Gait implements Figure {
  readonly left = limbs();
  readonly right = limbs();
  hipHeight = 0;
  lean = 0;
  twist = 0;
  prone = 0;
  readonly hipAhead = 0;
  readonly spin = 0;
  readonly sway = 0;
  nod = 0;
  glance = 0;
  private phase = 0;
  private speed = 0;
  private airborne = 0;
  private afloat = 0;
  private strokePhase = 0;
  private fresh = true;

  advance({ speed, airborne, swimming = false }: Motion, dtS: number): void {
    // A paused replay has no time in which to ease into the first pose.
    if (this.fresh)
      [this.speed, this.airborne, this.afloat] = [speed, Number(airborne), Number(swimming)];
    this.fresh = false;
    this.speed += (speed - this.speed) * easing(12, dtS);
    this.airborne += (Number(airborne) - this.airborne) * easing(12, dtS);
    const stride = Math.min(this.speed / 2.5, 1);
    const run = clamp((this.speed - 3) / 4, 0, 1);
    const metresPerCycle = 1.2 + Math.min(this.speed, 8) * 0.24;
    this.phase += (2 * Math.PI * this.speed * dtS) / metresPerCycle;

    step(this.left, this.phase, stride, run);
    step(this.right, this.phase + Math.PI, stride, run);
    blendLimbs(this.left, LEADING_IN_AIR, this.airborne);
    blendLimbs(this.right, TRAILING_IN_AIR, this.airborne);

    const dip = Math.sin(this.phase) ** 2 * stride * (0.06 - run * 0.09) + run * 0.05;
    this.hipHeight = BONES.thigh + BONES.shin - dip;
    this.lean = stride * 0.05 + run * 0.2;
    this.twist = Math.sin(this.phase) * stride * 0.14 * (1 - this.airborne);
    this.swim(swimming, stride, dtS);
    // The eyes stay on the way ahead.
    this.nod = -(this.lean + this.prone) * 0.7;
    this.glance = -this.twist;
  }

  /** Treads water at rest, and leans into a breaststroke with `effort`. */
  private swim(swimming: boolean, effort: number, dtS: number): void {
    const afloat = (this.afloat += (Number(swimming) - this.afloat) * easing(6, dtS));
    const phase = (this.strokePhase += (3 + effort * 2) * dtS);
    blendLimbs(this.left, stroke(phase, phase * 2, effort), afloat);
    blendLimbs(this.right, stroke(phase, phase * 2 + Math.PI, effort), afloat);
    const bobbing = MathUtils.lerp(0.86, SWIMMING_HIP_HEIGHT, effort) + Math.sin(phase) * 0.03;
    this.hipHeight = MathUtils.lerp(this.hipHeight, bobbing, afloat);
    this.prone = afloat * (0.15 + effort);
    this.twist *= 1 - afloat;
  }
}

function step(side: Limbs, phase: number, stride: number, run: number): void {
  const swing = Math.sin(phase) * stride;
  side.hip = swing * (0.55 + run * 0.35) + stride * 0.1 + run * 0.1;
  side.knee = -Math.max(Math.cos(phase + 0.4), 0) * stride * (0.9 + run * 0.8) - run * 0.2;
  side.shoulder = -swing * (0.55 + run * 0.4);
  side.elbow = 0.15 + stride * 0.3 + run * 1;
  side.spread = 0.1;
}

function stroke(arms: number, legs: number, effort: number): Limbs {
  return {
    hip: 0.35 * (1 - effort) + Math.sin(legs) * 0.3,
    knee: -0.5 + Math.cos(legs) * 0.3,
    splay: 0,
    shoulder: 0.9 + effort * 1.1 + Math.sin(arms) * (0.3 + effort * 0.6),
    elbow: 0.5 - Math.sin(arms) * 0.4,
    spread: 0.65 - Math.cos(arms) * 0.5,
  };
}
