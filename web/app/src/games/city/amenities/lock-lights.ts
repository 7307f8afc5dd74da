import { Color, Matrix4, MeshBasicMaterial, type Object3D } from "three";
import { Instances } from "../../../render/instances";
import { type Point, Shapes } from "../../../render/shapes";

const [LOCKED, FREE] = [new Color("#ff3b2a"), new Color("#3dff7d")];
const pose = new Matrix4();

/** Small lamps, red for what is locked and green for what is not. Each shows on both sides of a door. */
export class LockLights extends Instances {
  constructor(parent: Object3D) {
    const lamp = new Shapes().box([0, 0, 0], [0.1, 0.1, 0.16], "#ffffff");
    super(parent, lamp.geometry(), new MeshBasicMaterial());
  }

  draw(frame: Matrix4, at: Point, locked: boolean): void {
    this.add(pose.makeTranslation(...at).premultiply(frame), locked ? LOCKED : FREE);
  }
}
