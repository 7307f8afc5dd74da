import type { BufferGeometry, Color, Material, Matrix4, Object3D } from "three";
import { Instances } from "../../../render/instances";
import type { Panel } from "../models/vehicle-model";
import { bodyMaterial, glassMaterial } from "./materials";

/** Draws all copies of a panel in one call, and their glass in another. Unused ones cost nothing. */
export class Panels {
  private readonly batches = new Map<BufferGeometry, Instances>();
  private readonly body = bodyMaterial();
  private readonly glass = glassMaterial();

  constructor(private readonly parent: Object3D) {}

  clear(): void {
    for (const batch of this.batches.values()) batch.clear();
  }

  add({ solid, glass }: Panel, pose: Matrix4, look: Color, glazed = true): void {
    this.batch(solid, this.body).add(pose, look);
    if (glass && glazed) this.batch(glass, this.glass).add(pose, look);
  }

  private batch(geometry: BufferGeometry, material: Material): Instances {
    const batch = this.batches.get(geometry) ?? new Instances(this.parent, geometry, material);
    this.batches.set(geometry, batch);
    return batch;
  }
}
