import { Color, Matrix4, type Object3D, Vector3 } from "three";
import { scatter } from "../../math";
import { lamplit } from "../../render/exposed";
import { Instances } from "../../render/instances";
import { crateModel } from "../shared/crate-model";
import { bodyPose } from "./poses";
import type { Crate } from "./types";

const pose = new Matrix4();
const scale = new Vector3();
const weathering = new Color();

/** Draws the crates. */
export class Crates extends Instances {
  constructor(parent: Object3D) {
    super(parent, crateModel(), lamplit());
  }

  draw(crate: Crate): void {
    bodyPose(crate, pose).scale(scale.setScalar(crate.size));
    this.add(pose, weathering.setScalar(0.8 + scatter(crate.id) * 0.3));
  }
}
