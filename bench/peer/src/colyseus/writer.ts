// `quantise` and `pack` of patches/, written out for the room's layouts so that nothing is allocated.

import type { Vector } from "@dimforge/rapier3d-compat";
import { BITS } from "../patches/quantise.js";
import type { Car } from "../physics/car.js";
import type { Walker } from "../physics/walker.js";
import type { Scene } from "../scene.js";
import type { MoverState } from "./state.js";

const vel = { x: 0, y: 0, z: 0 };
const rot = { x: 0, y: 0, z: 0, w: 1 };
const parts = new Float64Array(4);

/** A count of steps as an unsigned lane, after any lanes that are `packed` already. */
function lane(steps: number, bits: number, packed = 0): number {
  return packed * (1 << bits) + Math.round(steps) + (1 << (bits - 1));
}

export class Writer {
  constructor(
    private readonly scene: Scene,
    private readonly withVelocity: boolean,
  ) {}

  /** Also puts the car's position in `place`. */
  car({ body }: Car, state: MoverState, place: Vector): void {
    const { position_m, angle_rad, velocity_m_s } = this.scene.precision;
    const bits = BITS.car;
    body.translation(place);
    state.x_z = lane(place.z / position_m, bits.z!, lane(place.x / position_m, bits.x!));
    state.y = lane(place.y / position_m, bits.y!);

    const { x, y, z, w } = body.rotation(rot);
    parts[0] = x;
    parts[1] = y;
    parts[2] = z;
    parts[3] = w;
    let largest = 0;
    for (let at = 1; at < 4; at++) {
      if (Math.abs(parts[at]!) > Math.abs(parts[largest]!)) largest = at;
    }
    const step = (Math.sign(parts[largest]!) * angle_rad) / 2;
    state.largest = largest;
    state.a = lane((largest > 0 ? x : y) / step, bits.a!);
    state.b = lane((largest > 1 ? y : z) / step, bits.b!);
    state.c = lane((largest > 2 ? z : w) / step, bits.c!);

    if (!this.withVelocity) return;
    body.linvel(vel);
    state.vx_vz = lane(vel.z / velocity_m_s, bits.vz!, lane(vel.x / velocity_m_s, bits.vx!));
    state.vy = lane(vel.y / velocity_m_s, bits.vy!);
  }

  /** Also puts the position of the walker's feet in `place`. */
  walker({ centre, yaw, moved, fallMS }: Walker, state: MoverState, place: Vector): void {
    const { precision, walker, run } = this.scene;
    const { position_m, angle_rad, velocity_m_s } = precision;
    const bits = BITS.walker;
    place.x = centre.x;
    place.y = centre.y - walker.height_m / 2;
    place.z = centre.z;
    state.x = lane(place.x / position_m, bits.x!);
    state.y = lane(place.y / position_m, bits.y!);
    state.z = lane(place.z / position_m, bits.z!);
    state.yaw = lane(yaw / angle_rad, bits.yaw!);

    if (!this.withVelocity) return;
    state.vx = lane((moved.x * run.tick_hz) / velocity_m_s, bits.vx!);
    // Its height on the ground wavers, and a velocity taken from that would be in most patches.
    state.vy = lane(-fallMS / velocity_m_s, bits.vy!);
    state.vz = lane((moved.z * run.tick_hz) / velocity_m_s, bits.vz!);
  }
}
