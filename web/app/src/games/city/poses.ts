import { Matrix4, Quaternion, Vector3 } from "three";
import type { Body, Entities, Pedestrian, Player, Vehicle } from "./types";

const UNIT = new Vector3(1, 1, 1);
const pos = new Vector3();
const rot = new Quaternion();
const ridePose = new Matrix4();

export function bodyPose(body: Body, out: Matrix4): Matrix4 {
  return out.compose(pos.fromArray(body.pos), rot.fromArray(body.rot).normalize(), UNIT);
}

export function rideOf(player: Player | Pedestrian, entities: Entities): Vehicle | undefined {
  const ride = entities.get(player.ride);
  return ride?.kind === "vehicle" ? ride : undefined;
}

/** A player's pose in the world, or nothing while their vehicle has yet to arrive. */
export function playerPose(
  player: Player | Pedestrian,
  entities: Entities,
  out: Matrix4,
): Matrix4 | undefined {
  out.makeRotationY(player.yaw).setPosition(player.pos[0], player.pos[1], player.pos[2]);
  if (player.ride === 0) return out;
  const ride = rideOf(player, entities);
  return ride && out.premultiply(bodyPose(ride, ridePose));
}

function forwardOf(body: Body): Vector3 {
  return pos.set(0, 0, 1).applyQuaternion(rot.fromArray(body.rot));
}

export function yawOf(body: Body): number {
  const { x, z } = forwardOf(body);
  return Math.atan2(x, z);
}

/** Negative in reverse. */
export function forwardSpeed(body: Body): number {
  const { x, y, z } = forwardOf(body);
  return x * body.vel[0] + y * body.vel[1] + z * body.vel[2];
}

export function groundSpeed({ vel }: Body | Player | Pedestrian): number {
  return Math.hypot(vel[0], vel[2]);
}
