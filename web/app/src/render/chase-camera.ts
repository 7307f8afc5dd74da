import type { Look } from "@tickhost/kit/page";
import { type PerspectiveCamera, Vector3 } from "three";
import { clamp, easing, turnBetween } from "../math";

const REST_PITCH = 0.18;
const REST_FOV_DEG = 58;
/** How long the player's own aim holds before the camera swings back. */
const AIM_HOLD_S = 1.2;
/** The room kept around the lens, so that the near plane never cuts a wall. */
const CLEARANCE = 0.35;
/** A subject that moves farther in a frame has been put somewhere else. */
const TELEPORT_DISTANCE = 25;
/** A first view with less than the one share of its boom turns aside, to where it has the other. */
const [CRAMPED_SHARE, ROOMY_SHARE] = [0.5, 0.9];
const SIDESTEPS = [1, 2, 3, 4, 5, 6].flatMap((step) =>
  [step, -step].map((it) => (it * Math.PI) / 12),
);
const PROBES = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** What the camera follows. */
export interface Subject {
  /** The point to look at. It must be in the open. */
  pivot: Vector3;
  yaw: number;
  /** How far back to stand, before the player's zoom. */
  distance: number;
  /** The speed of its vehicle, or 0. It swings the camera behind, and widens the view. */
  rideSpeed: number;
  /** How fast the camera swings behind it even so, as a rate of easing. */
  swing?: number;
}

/** Where the camera stands while its subject aims. */
export interface Shoulder {
  /** How far the boom is moved aside and up, in metres. */
  right: number;
  up: number;
  /** The shares that are left of the subject's distance, and of the field of view. */
  boom: number;
  lens: number;
}

const BEHIND: Shoulder = { right: 0, up: 0, boom: 1, lens: 1 };

export interface Obstacles {
  /** The distance along a unit direction to the first obstacle, or `reach` if there is none. */
  distance(from: Vector3, direction: Vector3, reach: number): number;
}

const back = new Vector3();
const aside = new Vector3();
const probe = new Vector3();

/** A camera on a boom that the player turns, and that obstacles shorten. */
export class ChaseCamera {
  /** The way it faces, like any other yaw. */
  yaw = 0;
  private pitch: number;
  private zoom = 1;
  private boom = 0;
  private sinceAimS = AIM_HOLD_S;
  private readonly stand = { ...BEHIND };
  private fovDeg: number;
  private pivot: Vector3 | undefined;

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly obstacles: Obstacles,
    private readonly restPitch = REST_PITCH,
  ) {
    this.pitch = restPitch;
    this.fovDeg = camera.fov;
  }

  follow(subject: Subject, look: Look, dtS: number, shoulder?: Shoulder): void {
    const { camera, stand } = this;
    for (const part of ["right", "up", "boom", "lens"] as const) {
      stand[part] += ((shoulder ?? BEHIND)[part] - stand[part]) * easing(12, dtS);
    }
    const followed = this.trail(subject, dtS);
    this.turn(subject, look, dtS, Boolean(shoulder));
    const pivot = this.beside(followed);
    this.face(this.yaw);
    back.set(0, 0, 1).applyQuaternion(camera.quaternion);

    const wished = subject.distance * (shoulder ? stand.boom : this.zoom);
    this.boom += (wished - this.boom) * easing(shoulder ? 14 : 4, dtS);
    this.boom = Math.min(this.boom, this.room(pivot));
    camera.position.copy(pivot).addScaledVector(back, this.boom);

    const fov = REST_FOV_DEG + Math.min(subject.rideSpeed * 0.35, 14);
    this.fovDeg += (fov - this.fovDeg) * easing(3, dtS);
    camera.fov = this.fovDeg * stand.lens;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Follows tightly across the ground, and loosely over steps and bumps. */
  private trail(subject: Subject, dtS: number): Vector3 {
    if (!this.pivot || this.pivot.distanceTo(subject.pivot) > TELEPORT_DISTANCE) {
      this.pivot = subject.pivot.clone();
      this.boom = subject.distance * this.zoom;
      this.yaw = this.openYaw(this.pivot, subject.yaw);
    }
    const { x, y, z } = subject.pivot;
    const lag = (y - this.pivot.y) * (1 - easing(12, dtS));
    return this.pivot.set(x, y - clamp(lag, -0.25, 0.6), z);
  }

  /** `yaw`, or for one who stands with their back to a wall, the nearest with room for the boom. */
  private openYaw(pivot: Vector3, yaw: number): number {
    const shareAt = (turn: number) => {
      this.face(yaw + turn);
      return this.room(pivot) / this.boom;
    };
    if (shareAt(0) >= CRAMPED_SHARE) return yaw;
    return yaw + (SIDESTEPS.find((turn) => shareAt(turn) >= ROOMY_SHARE) ?? 0);
  }

  private face(yaw: number): void {
    this.camera.rotation.set(-this.pitch, yaw + Math.PI, 0, "YXZ");
  }

  /** The foot of the boom: as far over the shoulder as there is room for. */
  private beside(pivot: Vector3): Vector3 {
    const { right, up } = this.stand;
    const wished = aside.set(-Math.cos(this.yaw) * right, up, Math.sin(this.yaw) * right).length();
    if (wished < 0.001) return pivot;
    const room = this.obstacles.distance(pivot, aside.normalize(), wished + CLEARANCE);
    return aside.multiplyScalar(Math.max(room - CLEARANCE, 0)).add(pivot);
  }

  private turn(subject: Subject, look: Look, dtS: number, aims: boolean): void {
    const { lens } = this.stand;
    // One who aims may look higher, and the view comes down gently afterwards.
    const highest = aims ? -1.1 : Math.min(this.pitch + dtS * 3, -0.5);
    this.yaw -= look.right * lens;
    this.pitch = clamp(this.pitch - look.up * lens, highest, 1.35);
    this.zoom = clamp(this.zoom * 1.12 ** look.zoom, 0.5, 4);
    this.sinceAimS = aims || look.right || look.up ? 0 : this.sinceAimS + dtS;
    if (this.sinceAimS < AIM_HOLD_S) return;
    const swing = easing(clamp((subject.rideSpeed - 0.5) * 0.6, subject.swing ?? 0, 4), dtS);
    this.yaw += turnBetween(this.yaw, subject.yaw) * swing;
    this.pitch += (this.restPitch - this.pitch) * swing * 0.5;
  }

  /** The longest boom that fits, by rays to the lens and to four points around it. */
  private room(pivot: Vector3): number {
    const reach = this.boom + CLEARANCE;
    let room = reach;
    for (const [right, up] of PROBES) {
      probe.set(right * CLEARANCE, up * CLEARANCE, reach).normalize();
      probe.applyQuaternion(this.camera.quaternion);
      room = Math.min(room, this.obstacles.distance(pivot, probe, reach));
    }
    return Math.max(room - CLEARANCE, 0);
  }
}
