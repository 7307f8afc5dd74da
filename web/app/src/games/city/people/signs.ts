import {
  type Camera,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  OctahedronGeometry,
  Vector3,
} from "three";
import { Instances } from "../../../render/instances";
import { Shapes } from "../../../render/shapes";
import type { Person } from "./activity";

const COUNT = 3;
const [pose, at, scale] = [new Matrix4(), new Vector3(), new Vector3()];

const paint = (color: string) => new MeshBasicMaterial({ color, transparent: true });

/** The stars around a dazed head, and the Zs over a sleeping one. A dart that is taking gives one Z. */
export class Signs {
  private readonly stars: Instances;
  private readonly snores: Instances;
  private seconds = 0;

  constructor(
    parent: Object3D,
    private readonly camera: Camera,
  ) {
    const letter = new Shapes()
      .box([0, 0.42, 0], [0.9, 0.16, 0.01], 0)
      .box([0, -0.42, 0], [0.9, 0.16, 0.01], 0)
      .within(new Matrix4().makeRotationZ(Math.PI / 4))
      .box([0, 0, 0], [1.1, 0.16, 0.01], 0);
    this.stars = new Instances(parent, new OctahedronGeometry(0.065), paint("#ffd93d"));
    this.snores = new Instances(parent, letter.geometry(), paint("#ffffff"));
  }

  begin(dtS: number): void {
    this.seconds += dtS;
    this.stars.clear();
    this.snores.clear();
  }

  draw({ status, dart_ticks }: Person, head: Vector3): void {
    const isDazed = status === "stunned" || status === "knocked_out";
    if (!isDazed && status !== "asleep" && !(status === "awake" && dart_ticks > 0)) return;
    for (let index = 0; index < (status === "awake" ? 1 : COUNT); index++) {
      const share = (this.seconds * (isDazed ? 0.8 : 0.35) + index / COUNT) % 1;
      const turn = share * 2 * Math.PI;
      if (isDazed) at.set(Math.sin(turn) * 0.28, 0.3, Math.cos(turn) * 0.28);
      else at.set(share * 0.25, 0.3 + share * 0.7, 0);
      scale.setScalar(isDazed ? 1 : Math.sin(share * Math.PI) * 0.2);
      pose.compose(at.add(head), this.camera.quaternion, scale);
      (isDazed ? this.stars : this.snores).add(pose);
    }
  }
}
