import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Euler,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { CameraSite } from "../../../level/format";
import type { Solids } from "../../../level/solids";
import { lamplit } from "../../../render/exposed";
import { Instances } from "../../../render/instances";
import { Shapes } from "../../../render/shapes";
import type { SecurityCamera } from "../types";

const IRON = "#3b4657";
/** A bracket reaches this far. With nothing so near, a camera stands on a pole. */
const BRACKET_M = 1.5;
const TALLEST_POLE_M = 12;
/** How each hangs: its pitch and its roll, and its tint. */
const LOOKS = {
  on: { pitch: 0.25, roll: 0, tint: new Color("#ffffff") },
  off: { pitch: 0.85, roll: 0, tint: new Color("#aab0b8") },
  destroyed: { pitch: 1.35, roll: 0.7, tint: new Color("#38322f") },
};
const [WATCHING, SEEING] = [new Color("#3dff7d"), new Color("#ff2a1c")];
const WAYS = [
  new Vector3(0, 1, 0),
  ...Array.from({ length: 8 }, (_, step) =>
    new Vector3().setFromCylindricalCoords(1, (step * Math.PI) / 4, 0),
  ),
];
const [pose, angles] = [new Matrix4(), new Euler()];

/** Draws a level's security cameras: their mounts as one mesh, their housings and their lamps. */
export class Cameras {
  private readonly housings: Instances;
  private readonly lamps: Instances;

  constructor(parent: Object3D, sites: readonly CameraSite[], solids: Solids) {
    this.housings = new Instances(parent, housingModel(), lamplit());
    this.lamps = new Instances(
      parent,
      new BoxGeometry(0.12, 0.08, 0.12).translate(0, 0.2, 0.18),
      new MeshBasicMaterial(),
    );
    const mounts = new Shapes();
    for (const { pos } of sites) addMount(mounts, new Vector3(...pos), solids);
    if (mounts.triangles) parent.add(new Mesh(mounts.geometry(), lamplit()));
  }

  clear(): void {
    this.housings.clear();
    this.lamps.clear();
  }

  /** One that is on looks along `yaw`. The others hang in the middle of their sweep. */
  draw({ pos, lens, sees }: SecurityCamera, { yaw_deg = 0 }: CameraSite, yaw: number): void {
    const { pitch, roll, tint } = LOOKS[lens];
    angles.set(pitch, lens === "on" ? yaw : MathUtils.degToRad(yaw_deg), roll, "YXZ");
    this.housings.add(pose.makeRotationFromEuler(angles).setPosition(...pos), tint);
    if (lens === "on") this.lamps.add(pose, sees ? SEEING : WATCHING);
  }
}

function addMount(shapes: Shapes, lens: Vector3, solids: Solids): void {
  const reaches = WAYS.map((way) => solids.distance(lens, way, BRACKET_M));
  const nearest = Math.min(...reaches);
  const way = nearest < BRACKET_M ? WAYS[reaches.indexOf(nearest)]! : new Vector3(0, -1, 0);
  const length = solids.distance(lens, way, TALLEST_POLE_M);
  shapes
    .within(new Matrix4().lookAt(way, new Vector3(), new Vector3(0, 1, 0)).setPosition(lens))
    .box([0, 0, length / 2], [0.09, 0.09, length], IRON)
    .box([0, 0, length], [0.3, 0.3, 0.08], IRON);
}

function housingModel(): BufferGeometry {
  const barrel = new CylinderGeometry(0.1, 0.1, 0.1, 10).rotateX(Math.PI / 2);
  return new Shapes()
    .box([0, 0, 0], [0.28, 0.26, 0.56], "#eceae4")
    .box([0, 0.145, 0.06], [0.34, 0.03, 0.72], "#c4c8cf")
    .solid(barrel, [0, 0, 0.31], "#11161c")
    .geometry();
}
