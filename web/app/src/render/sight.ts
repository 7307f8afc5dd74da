import type { Vector } from "@tickhost/sdk";
import { type Camera, Frustum, Matrix4, Sphere } from "three";

/** Room for a thing's own size, and for the shadow that it throws into view. */
const MARGIN = 8;

/** What the camera can see. Instances are not culled by three.js, so their owners ask here. */
export class Sight {
  private readonly frustum = new Frustum();
  private readonly matrix = new Matrix4();
  private readonly sphere = new Sphere(undefined, MARGIN);

  constructor(private readonly camera: Camera) {}

  /** Call after the camera has moved. */
  refresh(): void {
    this.matrix.multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(this.matrix);
  }

  includes(pos: Vector): boolean {
    this.sphere.center.fromArray(pos);
    return this.frustum.intersectsSphere(this.sphere);
  }

  distance(pos: Vector): number {
    return this.sphere.center.fromArray(pos).distanceTo(this.camera.position);
  }
}
