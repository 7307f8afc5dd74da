import type { Held, Look } from "@tickhost/kit/page";
import type { Vector } from "@tickhost/sdk";
import { type Camera, Vector3 } from "three";
import { clamp, easing } from "../math";

const SPEED_M_PER_S = 14;
const HURRY = 4;
const STEEPEST = 1.55;
const WHEEL_NOTCH_M = 3;
const OVERLOOK = new Vector3(0, 5, -10);
const facing = new Vector3();
const wish = new Vector3();

/** Puts a camera above and behind a point, looking at it. */
export function overlook(camera: Camera, at: Vector): void {
  camera.position.fromArray(at).add(OVERLOOK);
  camera.lookAt(...at);
  camera.updateMatrixWorld();
}

/** A camera that flies through everything. It starts from wherever the camera was left. */
export class FreeCamera {
  /** The way it faces, like any other yaw. */
  yaw = 0;
  private readonly velocity = new Vector3();

  constructor(private readonly camera: Camera) {}

  get position(): Vector3 {
    return this.camera.position;
  }

  fly({ keys, pad }: Held, look: Look, dtS: number): void {
    const { camera } = this;
    camera.getWorldDirection(facing);
    this.yaw = Math.atan2(facing.x, facing.z) - look.right;
    const pitch = clamp(Math.asin(clamp(facing.y, -1, 1)) + look.up, -STEEPEST, STEEPEST);
    camera.rotation.set(pitch, this.yaw + Math.PI, 0, "YXZ");

    const axis = (more: string, less: string) => Number(keys.has(more)) - Number(keys.has(less));
    wish.set(axis("KeyD", "KeyA") + pad.move.right, 0, axis("KeyS", "KeyW") - pad.move.up);
    wish.applyQuaternion(camera.quaternion);
    wish.y += axis("KeyE", "KeyQ") + pad.rightTrigger - pad.leftTrigger;
    const hurry = keys.has("ShiftLeft") || keys.has("ShiftRight") ? HURRY : 1;
    wish.clampLength(0, 1).multiplyScalar(SPEED_M_PER_S * hurry);
    camera.position.addScaledVector(this.velocity.lerp(wish, easing(10, dtS)), dtS);
    camera.translateZ(look.zoom * WHEEL_NOTCH_M);
    camera.updateMatrixWorld();
  }
}
