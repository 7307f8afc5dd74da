import {
  BufferAttribute,
  BufferGeometry,
  type Color,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { Solids } from "../../../level/solids";

/** What one sentry can see. */
export interface Cone {
  eye: Vector3;
  /** The height of the ground under that. */
  floor: number;
  yaw: number;
  range: number;
  halfAngle: number;
  color: Color;
}

export const MOST_CONES = 12;
const SPOKES = 17;
/** Along a spoke: the share of its length, and how opaque it is there. The last band is a rim. */
const RINGS = [
  [0, 0.5],
  [0.5, 0.26],
  [0.975, 0.16],
  [0.98, 0.65],
  [1, 0.65],
] as const;
/** A sentry looks for a body's middle, and so sees over anything lower. */
const CHEST = 1.1;
const LIFT = 0.06;
const CORNERS = SPOKES * RINGS.length;
const [way, point] = [new Vector3(), new Vector3()];

/** Fans of colour on the ground, cut short by walls, in one draw call. */
export class Cones {
  private readonly positions = attribute(3);
  private readonly colors = attribute(4);
  private readonly mesh: Mesh;
  private count = 0;

  constructor(
    parent: Object3D,
    private readonly solids: Solids,
  ) {
    const geometry = new BufferGeometry()
      .setAttribute("position", this.positions)
      .setAttribute("color", this.colors)
      .setIndex(triangles());
    const material = new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -8,
    });
    this.mesh = Object.assign(new Mesh(geometry, material), { frustumCulled: false });
    parent.add(this.mesh);
    this.clear();
  }

  clear(): void {
    this.count = 0;
    this.mesh.visible = false;
  }

  /** It takes up to {@link MOST_CONES}. */
  add(cone: Cone): void {
    for (let spoke = 0; spoke < SPOKES; spoke++) {
      const yaw = cone.yaw + cone.halfAngle * ((2 * spoke) / (SPOKES - 1) - 1);
      this.addSpoke(cone, yaw, this.count * CORNERS + spoke * RINGS.length);
    }
    this.mesh.geometry.setDrawRange(0, ++this.count * (SPOKES - 1) * (RINGS.length - 1) * 6);
    this.positions.needsUpdate = this.colors.needsUpdate = this.mesh.visible = true;
  }

  private addSpoke({ eye, floor, range, color }: Cone, yaw: number, first: number): void {
    const [east, south] = [Math.sin(yaw), Math.cos(yaw)];
    const slant = way.set(east * range, floor + CHEST - eye.y, south * range).length();
    const reach = (this.solids.distance(eye, way.normalize(), slant) / slant) * range - 0.05;
    let height = floor;
    RINGS.forEach(([share, alpha], ring) => {
      point.set(eye.x + east * reach * share, floor + CHEST / 2, eye.z + south * reach * share);
      if (ring === 1 || ring === 2) height = this.solids.heightUnder(point, CHEST * 2) ?? height;
      this.positions.setXYZ(first + ring, point.x, height + LIFT, point.z);
      this.colors.setXYZW(first + ring, color.r, color.g, color.b, alpha);
    });
  }
}

function attribute(size: number): BufferAttribute {
  return new BufferAttribute(new Float32Array(MOST_CONES * CORNERS * size), size).setUsage(
    DynamicDrawUsage,
  );
}

function triangles(): number[] {
  const indices: number[] = [];
  for (let corner = 0; corner < MOST_CONES * CORNERS; corner++) {
    const beside = corner + RINGS.length;
    const isEdge =
      (corner + 1) % RINGS.length === 0 || (corner % CORNERS) + RINGS.length >= CORNERS;
    if (!isEdge) indices.push(corner, corner + 1, beside + 1, corner, beside + 1, beside);
  }
  return indices;
}
