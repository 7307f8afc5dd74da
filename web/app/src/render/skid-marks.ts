import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";

const MOST_MARKS = 2048;
const HALF_WIDTH = 0.13;
/** Just over a road's paint. */
const LIFT = 0.04;
/** A mark's two triangles, as an end (0 or 1) and a side for each corner. */
const CORNERS = [
  [0, -1],
  [0, 1],
  [1, 1],
  [0, -1],
  [1, 1],
  [1, -1],
] as const;

const across = new Vector3();
const corner = new Vector3();

/** Rubber on the ground. New marks replace the oldest. */
export class SkidMarks {
  private readonly corners = new BufferAttribute(
    new Float32Array(MOST_MARKS * CORNERS.length * 3),
    3,
  );
  private readonly geometry = new BufferGeometry().setAttribute("position", this.corners);
  private laid = 0;

  constructor(parent: Object3D) {
    const material = new MeshBasicMaterial({
      color: "#15151a",
      transparent: true,
      opacity: 0.42,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -6,
    });
    this.corners.setUsage(DynamicDrawUsage);
    this.geometry.setDrawRange(0, 0);
    const mesh = new Mesh(this.geometry, material);
    mesh.frustumCulled = false;
    mesh.renderOrder = -1;
    parent.add(mesh);
  }

  clear(): void {
    this.laid = 0;
    this.geometry.setDrawRange(0, 0);
  }

  /** Marks the ground between two points on it. */
  lay(from: Vector3, to: Vector3): void {
    across.set(to.z - from.z, 0, from.x - to.x).setLength(HALF_WIDTH);
    const first = (this.laid++ % MOST_MARKS) * CORNERS.length;
    CORNERS.forEach(([end, side], index) => {
      corner.copy(end ? to : from).addScaledVector(across, side);
      this.corners.setXYZ(first + index, corner.x, corner.y + LIFT, corner.z);
    });
    this.corners.addUpdateRange(first * 3, CORNERS.length * 3);
    this.corners.needsUpdate = true;
    this.geometry.setDrawRange(0, Math.min(this.laid, MOST_MARKS) * CORNERS.length);
  }
}
