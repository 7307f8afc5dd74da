import type { Look } from "@tickhost/kit/page";
import type { Vector } from "@tickhost/sdk";
import { type PerspectiveCamera, Vector3 } from "three";
import { clamp, easing } from "../../../math";
import type { Extent } from "./outline";

const FOV_DEGREES = 38;
/** The part of the picture that the HUD leaves to the arena, where the whole is from -1 to 1. */
const FRAME = { side: 0.96, wideSide: 0.8, top: 0.68, bottom: -0.73 };
const CLOSE_UP = 0.45;

export interface Pose {
  /** The way that it looks, like any other yaw. */
  yaw: number;
  pitch: number;
  /** Its distance, as a share of that which shows the whole arena. */
  zoom: number;
}

const WHOLE: Pose = { yaw: Math.PI, pitch: 0.92, zoom: 1 };
const probe = new Vector3();

/** Shows the whole arena, with north up. The nearer it comes, the more it follows the player. */
export class ArenaCamera {
  readonly pose: Pose;
  private readonly pivot = new Vector3();
  private readonly home = new Vector3();
  private extent: Extent | undefined;
  private fitted: { aspect: number; distance: number } | undefined;
  private zoom: number;

  constructor(
    private readonly camera: PerspectiveCamera,
    pose = WHOLE,
  ) {
    this.pose = { ...pose };
    this.zoom = pose.zoom;
    Object.assign(camera, { fov: FOV_DEGREES, near: 1 }).updateProjectionMatrix();
  }

  frameArena(extent: Extent): void {
    [this.extent, this.fitted] = [extent, undefined];
  }

  toggle(): void {
    const isWhole = JSON.stringify(this.pose) === JSON.stringify(WHOLE);
    Object.assign(this.pose, WHOLE, isWhole ? { zoom: CLOSE_UP } : {});
  }

  follow(subject: Vector | undefined, look: Look, dtS: number): void {
    const { pose, camera, extent } = this;
    if (!extent) return;
    const snap = this.fitted?.aspect !== camera.aspect;
    if (snap || !this.fitted) this.fitted = { aspect: camera.aspect, distance: this.fit(extent) };
    pose.yaw -= look.right;
    pose.pitch = clamp(pose.pitch - look.up, 0.2, 1.55);
    pose.zoom = clamp(pose.zoom * 1.12 ** look.zoom, 0.18, 1.6);
    this.zoom += (pose.zoom - this.zoom) * easing(10, dtS);

    // Perspective makes the near side larger, so the pivot is on that side of the centre.
    const wanted = this.home.set(extent.centre.x, 0, extent.centre.y);
    wanted.addScaledVector(probe.set(Math.sin(pose.yaw), 0, Math.cos(pose.yaw)), -this.lean);
    if (subject)
      wanted.lerp(probe.set(subject[0], 0, subject[2]), clamp((1 - this.zoom) * 2, 0, 1));
    this.pivot.lerp(wanted, snap || this.zoom > 0.99 ? 1 : easing(12, dtS));
    this.aim(this.pivot, pose, this.fitted.distance * this.zoom);
  }

  private get lean(): number {
    const { min, max } = this.extent?.box ?? {};
    return min && max ? (max.y - min.y) * 0.075 : 0;
  }

  /** The least distance at which all of the floor is in the frame. */
  private fit({ centre, radius, corners }: Extent): number {
    const pivot = new Vector3(centre.x, 0, centre.y + this.lean);
    const side = this.camera.aspect > 1.3 ? FRAME.wideSide : FRAME.side;
    let [near, far] = [radius, radius * 40];
    while (far - near > radius / 100) {
      const distance = (near + far) / 2;
      this.aim(pivot, WHOLE, distance);
      const fits = corners.every((corner) => {
        const { x, y } = probe.set(corner.x, 0, corner.y).project(this.camera);
        return Math.abs(x) < side && y < FRAME.top && y > FRAME.bottom;
      });
      [near, far] = fits ? [near, distance] : [distance, far];
    }
    return Math.max(far, 20);
  }

  private aim(pivot: Vector3, { yaw, pitch }: Pose, distance: number): void {
    const level = Math.cos(pitch);
    const { camera } = this;
    camera.position.set(-Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level);
    camera.position.multiplyScalar(distance).add(pivot);
    camera.lookAt(pivot);
    camera.updateMatrixWorld();
  }
}
