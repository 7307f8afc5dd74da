import * as RAPIER from "@dimforge/rapier3d-compat";
import type { Point, Route, Scene } from "../scene.js";
import { Follower } from "./law.js";

/** The gap that the controller keeps round a capsule. */
const OFFSET_M = 0.02;
/** With the default of 0.1 mm, walkers stick on a heightfield and its tick takes far longer. */
const NUDGE_M = 0.01;

const wish = { x: 0, y: 0, z: 0 };

/** One controller serves every walker, since it keeps nothing between moves. */
export function createController(
  world: RAPIER.World,
  build: Scene["walker"],
): RAPIER.KinematicCharacterController {
  const controller = world.createCharacterController(OFFSET_M);
  controller.enableAutostep(build.step_m, build.radius_m, false);
  controller.enableSnapToGround(build.step_m);
  controller.setMaxSlopeClimbAngle(Math.acos(build.slope_limit_cos));
  controller.setMinSlopeSlideAngle(Math.acos(build.slope_limit_cos));
  controller.setNormalNudgeFactor(NUDGE_M);
  return controller;
}

/** A capsule with no rigid body, which is the least that the controller can move. */
export class Walker {
  readonly centre: RAPIER.Vector;
  /** How far it went on the last tick. */
  readonly moved = { x: 0, y: 0, z: 0 };
  yaw: number;
  fallMS = 0;
  private readonly collider: RAPIER.Collider;
  private readonly follower: Follower;
  private readonly build: Scene["walker"];

  constructor(world: RAPIER.World, scene: Scene, route: Route) {
    const { height_m, radius_m } = (this.build = scene.walker);
    const [x, y, z] = route.start;
    this.follower = new Follower(route, scene.law);
    this.yaw = route.start_yaw;
    // It is dropped from a step's height, so that it starts clear of a slope.
    this.centre = { x, y: y + height_m / 2 + this.build.step_m, z };
    const capsule = RAPIER.ColliderDesc.capsule(height_m / 2 - radius_m, radius_m - OFFSET_M);
    this.collider = world.createCollider(capsule.setTranslation(x, this.centre.y, z));
  }

  walk(controller: RAPIER.KinematicCharacterController, tickS: number): void {
    const { centre, moved } = this;
    this.yaw = this.follower.walk(centre, this.yaw, tickS);
    const strideM = this.follower.route.speed_m_s * tickS;
    wish.x = Math.sin(this.yaw) * strideM;
    wish.y = -this.fallMS * tickS;
    wish.z = Math.cos(this.yaw) * strideM;
    controller.computeColliderMovement(this.collider, wish);
    controller.computedMovement(moved);
    // Snapping keeps it on the ground. Pressing it down as well would cost more sweeps.
    this.fallMS = controller.computedGrounded() ? 0 : this.fallMS + this.build.gravity_m_s2 * tickS;
    centre.x += moved.x;
    centre.y += moved.y;
    centre.z += moved.z;
    this.collider.setTranslation(centre);
  }

  place(): Point {
    return [this.centre.x, this.centre.y - this.build.height_m / 2, this.centre.z];
  }
}
