import type { Material, Matrix4, Object3D } from "three";
import { Instances } from "../../../render/instances";
import { heldModel, type HeldName } from "./held";

/** Draws what is carried or thrown, with one call for each sort that is in sight. */
export class HeldThings {
  private readonly batches = new Map<HeldName, Instances>();

  constructor(
    private readonly parent: Object3D,
    private readonly material: Material,
  ) {}

  clear(): void {
    for (const batch of this.batches.values()) batch.clear();
  }

  add(name: HeldName, pose: Matrix4): void {
    const { batches, parent, material } = this;
    const batch = batches.get(name) ?? new Instances(parent, heldModel(name), material);
    batches.set(name, batch);
    batch.add(pose);
  }
}
