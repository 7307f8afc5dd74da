import type { Look } from "@tickhost/kit/page";
import { type PerspectiveCamera, Vector3 } from "three";
import { ChaseCamera, type Subject } from "../../render/chase-camera";
import { Barriers } from "./land/barriers";
import type { Land } from "./land/land";
import type { Player } from "./types";

/** High and far enough back to take in the squad, which follows behind. */
const REST_PITCH = 0.3;
const DISTANCE = 12;
const PIVOT_HEIGHT = 1.3;
const CLEARANCE = 0.7;
/** The shares of the boom's length at which it must clear the ground. */
const CHECKS = [0.4, 0.6, 0.8, 1];
/** How much of a lift the camera makes up for by looking down. The rest lets it look uphill. */
const TILT_SHARE = 0.7;
const point = new Vector3();

/** A chase camera that stone pushes in, and that the ground and the water lift. */
export class WildsCamera {
  private readonly chase: ChaseCamera;
  private readonly subject: Subject = {
    pivot: new Vector3(),
    yaw: 0,
    distance: DISTANCE,
    rideSpeed: 0,
  };

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly land: Land,
  ) {
    this.chase = new ChaseCamera(camera, new Barriers(land), REST_PITCH);
  }

  get yaw(): number {
    return this.chase.yaw;
  }

  follow(player: Pick<Player, "pos" | "yaw">, look: Look, dtS: number): void {
    const [x, y, z] = player.pos;
    this.subject.pivot.set(x, Math.max(y + PIVOT_HEIGHT, this.land.waterY + CLEARANCE), z);
    this.subject.yaw = player.yaw;
    this.chase.follow(this.subject, look, dtS);
    this.clearGround(this.subject.pivot);
  }

  private clearGround(pivot: Vector3): void {
    const { camera, land } = this;
    const { position } = camera;
    let lift = 0;
    for (const share of CHECKS) {
      const { x, y, z } = point.lerpVectors(pivot, position, share);
      const floor = Math.max(land.heightAt(x, z), land.waterY);
      lift = Math.max(lift, (floor - y) / share + CLEARANCE);
    }
    const { x, y, z } = point.subVectors(position, pivot);
    const across = Math.hypot(x, z);
    position.y += lift;
    camera.rotation.x -= (Math.atan2(y + lift, across) - Math.atan2(y, across)) * TILT_SHARE;
    camera.updateMatrixWorld();
  }
}
