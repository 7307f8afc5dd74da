import { Matrix4, Vector3 } from "three";
import { easing } from "../../math";
import type { Obstacles, Subject } from "../../render/chase-camera";
import { isLying } from "./people/activity";
import { groundSpeed, playerPose, rideOf, yawOf } from "./poses";
import { SHAPES, shapeOf } from "./shapes";
import type { Entities, Player, Vehicle } from "./types";

/** How far above a thing's origin the camera looks, and from how far back. */
export interface Framing {
  height: number;
  distance: number;
}

const ON_FOOT = { height: 1.55, distance: 5 };
const LYING = { height: 0.8, distance: 5.5 };
const IN_COVER = { height: 1.4, distance: 4.3 };
const ON_LADDER = { height: 1.3, distance: 5.5 };
/** A swimmer's feet are 1.25 m under. */
const SWIMMING = { height: 1.9, distance: 4.5 };
/** The height of a car's roof, or of a rider's head. */
const USUAL_TOP = 1.5;
const LADDER_SWING = 3;
/** The room left under a ceiling that is lower than the point to look at. */
const HEADROOM = 0.4;
/** A ray from the feet themselves would meet the ground. */
const SHINS = 0.3;
const UP = new Vector3(0, 1, 0);
const [target, pose] = [new Vector3(), new Matrix4()];

/** Far enough behind a vehicle and its trailer, and high enough to see the road over them. */
export function framingOf(vehicle: Vehicle): Framing {
  const { length_m, heights_m, hitch_m, ride_height_m, two_wheeler } = shapeOf(vehicle);
  const trailer = vehicle.trailer ? SHAPES.trailer : undefined;
  const tail = trailer
    ? (trailer.hitch_m ?? 0) - (hitch_m ?? 0) + trailer.length_m / 2
    : length_m / 2;
  const extra = Math.max(heights_m[2], trailer?.heights_m[2] ?? 0, USUAL_TOP) - USUAL_TOP;
  return {
    height: USUAL_TOP + 0.23 + extra * 1.3 - ride_height_m,
    distance: tail + (two_wheeler ? 4.2 : 5.8) + extra * 2.2,
  };
}

function framingOnFoot(player: Player): Framing {
  if (player.depth === "swimming") return SWIMMING;
  if (player.stance === "ladder") return ON_LADDER;
  if (player.stance === "cover") return IN_COVER;
  return isLying(player) ? LYING : ON_FOOT;
}

/** Whether they are in their seat or on the way from the door to it. */
function isAboard({ stance, beat_ticks }: Player): boolean {
  return stance === "seated" || (stance === "entering" && !beat_ticks);
}

/** The local player, or their vehicle, as the camera's subject. It glides from one to the other. */
export class PlayerSubject implements Subject {
  readonly pivot = new Vector3();
  yaw = 0;
  distance = ON_FOOT.distance;
  rideSpeed = 0;
  swing = 0;
  private followed = 0;
  private height = 0;
  private readonly glide = new Vector3();

  constructor(private readonly obstacles: Obstacles) {}

  track(player: Player, entities: Entities, dtS: number): void {
    if (!playerPose(player, entities, pose)) return;
    const ride = isAboard(player) ? rideOf(player, entities) : undefined;
    const { height, distance } = ride ? framingOf(ride) : framingOnFoot(player);
    const { id } = ride ?? player;
    if (ride) target.fromArray(ride.pos);
    else target.setFromMatrixPosition(pose).y += SHINS;

    const wished = ride ? height : height - SHINS;
    const room = Math.max(this.obstacles.distance(target, UP, wished + HEADROOM) - HEADROOM, 0);
    const eased = this.height + (wished - this.height) * easing(6, dtS);
    target.y += this.height = Math.min(id === this.followed ? eased : wished, room);
    if (this.followed !== 0 && id !== this.followed) {
      this.glide.subVectors(this.pivot, target).clampLength(0, 8);
    }
    this.followed = id;
    this.pivot.addVectors(target, this.glide.multiplyScalar(1 - easing(5, dtS)));
    this.yaw = ride ? yawOf(ride) : Math.atan2(pose.elements[8]!, pose.elements[10]!);
    this.distance = distance;
    this.rideSpeed = ride ? groundSpeed(ride) : 0;
    this.swing = player.stance === "ladder" ? LADDER_SWING : 0;
  }
}
