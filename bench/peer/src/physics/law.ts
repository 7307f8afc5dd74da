// How movers follow their routes: bench/engine/src/law.rs, with no allocation.

import type { Vector } from "@dimforge/rapier3d-compat";
import type { Route, Scene } from "../scene.js";

export function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}

export function wrap(radians: number): number {
  return radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI));
}

export class Follower {
  throttle = 0;
  steer = 0;
  private next = 0;
  private distanceM = 0;

  constructor(
    readonly route: Route,
    private readonly law: Scene["law"],
  ) {}

  /** Sets `throttle` and `steer`. */
  drive(pos: Vector, yaw: number, speedMS: number): void {
    const { law } = this;
    this.steer = clamp(this.aim(pos, yaw, law.car_reach_m) * law.steer_per_rad, 1);
    const spareMS =
      (this.distanceM - law.car_reach_m) * law.approach_per_s * (1 - Math.abs(this.steer));
    const wantedMS = Math.min(this.route.speed_m_s, law.corner_speed_m_s + spareMS);
    this.throttle = clamp((wantedMS - speedMS) * law.throttle_s_m, 1);
  }

  /** The yaw to walk along, at the route's speed. */
  walk(pos: Vector, yaw: number, tickS: number): number {
    const turn = this.aim(pos, yaw, this.law.walker_reach_m);
    return wrap(yaw + clamp(turn, this.law.walker_turn_rad_s * tickS));
  }

  /** The turn to the next point. */
  private aim(pos: Vector, yaw: number, reachM: number): number {
    const point = this.route.points[this.next]!;
    const x = point[0] - pos.x;
    const z = point[2] - pos.z;
    this.distanceM = Math.sqrt(x * x + z * z);
    if (this.distanceM < reachM) this.next = (this.next + 1) % this.route.points.length;
    return wrap(Math.atan2(x, z) - yaw);
  }
}
