import {
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Matrix4,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import { scatter } from "../../../math";
import { Instances } from "../../../render/instances";
import { type Point, ring, Shapes } from "../../../render/shapes";
import { crateModel } from "../../shared/crate-model";
import type { Prop } from "../types";

const pose = new Matrix4();
const [place, scale] = [new Vector3(), new Vector3()];
const turn = new Quaternion();
const weathering = new Color();

const layer = (y: number, half: number): Point[] => ring(y, half, -half, half, 0.06);

/** Straw in two loops of twine, in a box with an edge of 1. */
function baleModel(): BufferGeometry {
  const layers = [layer(-0.5, 0.45), layer(-0.42, 0.5), layer(0.42, 0.5), layer(0.5, 0.45)];
  const shapes = new Shapes().loft(layers, "#e6c25a");
  for (const z of [-0.22, 0.22]) {
    shapes
      .box([0, 0, z], [1.015, 0.86, 0.035], "#8a6430")
      .box([0, 0, z], [0.92, 1.015, 0.035], "#8a6430");
  }
  return shapes.geometry();
}

/** A trunk along Z with sawn ends, in a box with an edge of 1. */
function logModel(): BufferGeometry {
  const round = new CylinderGeometry(0.54, 0.54, 1, 8).rotateY(Math.PI / 8).rotateX(Math.PI / 2);
  return new Shapes()
    .solid(round, [0, 0, 0], "#7a5536", [1, 1, 0.99])
    .solid(round, [0, 0, 0], "#e2bd84", [0.82, 0.82, 1])
    .solid(round, [0, 0, 0], "#c4965c", [0.4, 0.4, 1.004])
    .geometry();
}

/** Draws the crates, the bales and the logs. */
export class Props {
  private readonly sorts: Record<Prop["sort"], Instances>;

  constructor(parent: Object3D) {
    this.sorts = {
      crate: new Instances(parent, crateModel()),
      bale: new Instances(parent, baleModel()),
      log: new Instances(parent, logModel()),
    };
  }

  clear(): void {
    for (const sort of Object.values(this.sorts)) sort.clear();
  }

  draw({ id, sort, pos, rot, size }: Prop): void {
    pose.compose(place.fromArray(pos), turn.fromArray(rot).normalize(), scale.fromArray(size));
    // Another release's recording may have a sort that this page does not know.
    (this.sorts[sort] ?? this.sorts.crate).add(pose, weathering.setScalar(0.8 + scatter(id) * 0.3));
  }
}
