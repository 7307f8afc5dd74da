import { Vector3 } from "three";
import { easing } from "../../math";
import type { Subject } from "../../render/chase-camera";
import { groundSpeed, rideOf, yawOf } from "./poses";
import type { Entities, Player } from "./types";

const ON_FOOT = { height: 1.55, distance: 5 };
const IN_VEHICLE = { height: 1.1, distance: 7.8 };
const target = new Vector3();

/** The local player, or their vehicle, as the camera's subject. It glides from one to the other. */
export class PlayerSubject implements Subject {
  readonly pivot = new Vector3();
  yaw = 0;
  distance = ON_FOOT.distance;
  rideSpeed = 0;
  private followed = 0;
  private readonly glide = new Vector3();

  track(player: Player, entities: Entities, dtS: number): void {
    const ride = rideOf(player, entities);
    if (player.ride !== 0 && !ride) return;
    const { height, distance } = ride ? IN_VEHICLE : ON_FOOT;
    const { id, pos } = ride ?? player;
    target.fromArray(pos).y += height;
    if (this.followed !== 0 && id !== this.followed) {
      this.glide.subVectors(this.pivot, target).clampLength(0, 4);
    }
    this.followed = id;
    this.pivot.addVectors(target, this.glide.multiplyScalar(1 - easing(6, dtS)));
    this.yaw = ride ? yawOf(ride) : player.yaw;
    this.distance = distance;
    this.rideSpeed = ride ? groundSpeed(ride) : 0;
  }
}
