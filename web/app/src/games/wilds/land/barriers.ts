import { Box3, Quaternion, Ray, Vector3 } from "three";
import type { Obstacles } from "../../../render/chase-camera";
import type { Box, Land } from "./land";

/** It covers the longest boom, from anywhere within `STRAY` of where the boxes were gathered. */
const RANGE = 64;
const STRAY = 12;
/** A boulder does not fill the corners of its box. */
const ROCK_SHARE = 0.85;

const ray = new Ray();
const bounds = new Box3();
const unturn = new Quaternion();
const point = new Vector3();

/** The causeways and the rocks, which a camera must not enter. */
export class Barriers implements Obstacles {
  private boxes: Box[] = [];
  private readonly middle = new Vector3(Infinity, 0, 0);

  constructor(private readonly land: Land) {}

  distance(from: Vector3, direction: Vector3, reach: number): number {
    if (from.distanceTo(this.middle) > STRAY) this.gather(from);
    let nearest = reach;
    for (const { pos, rot, half } of this.boxes) {
      unturn.fromArray(rot).invert();
      ray.origin.subVectors(from, point.fromArray(pos)).applyQuaternion(unturn);
      ray.direction.copy(direction).applyQuaternion(unturn);
      bounds.min.copy(bounds.max.fromArray(half)).negate();
      if (ray.intersectBox(bounds, point))
        nearest = Math.min(nearest, point.distanceTo(ray.origin));
    }
    return nearest;
  }

  private gather(around: Vector3): void {
    const { x, z } = this.middle.copy(around);
    this.boxes = this.land.blocks.filter(
      ({ pos, half }) => point.fromArray(pos).distanceTo(around) < RANGE + Math.hypot(...half),
    );
    for (const { kind, pos, rot, half } of this.land.featuresIn(x - RANGE, z - RANGE, 2 * RANGE)) {
      if (kind !== "rock") continue;
      this.boxes.push({
        pos,
        rot,
        half: point.fromArray(half).multiplyScalar(ROCK_SHARE).toArray(),
      });
    }
  }
}
