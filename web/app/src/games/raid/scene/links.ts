import type { Vector } from "@tickhost/sdk";
import {
  Color,
  CylinderGeometry,
  Group,
  InstancedMesh,
  MeshBasicMaterial,
  Object3D,
  OctahedronGeometry,
  TorusGeometry,
  Vector3,
  type BufferGeometry,
} from "three";

const HEIGHT = 1.1;
const LINK_M = 0.62;
const [from, to, color, piece] = [new Vector3(), new Vector3(), new Color(), new Object3D()];

/** Tethers and chains. They are drawn anew in each frame. */
export class Links extends Group {
  private readonly rods = this.batch(new CylinderGeometry(1, 1, 1, 6).rotateX(Math.PI / 2), 256);
  private readonly beads = this.batch(new OctahedronGeometry(), 1024);
  private readonly rings = this.batch(
    new TorusGeometry(0.2, 0.06, 4, 8).scale(1, 1.8, 1).rotateX(Math.PI / 2),
    1024,
  );

  begin(): void {
    for (const batch of [this.rods, this.beads, this.rings]) {
      batch.count = 0;
      batch.instanceMatrix.needsUpdate = true;
      if (batch.instanceColor) batch.instanceColor.needsUpdate = true;
    }
  }

  /** A line with beads that run from `a` to `b`. */
  tether(a: Vector, b: Vector, timeS: number): void {
    const length = span(a, b);
    piece.position.lerp(to, 0.5);
    piece.scale.set(0.08, 0.08, length);
    put(this.rods, "#4ff0e0");
    piece.scale.set(0.24, 0.24, 0.5);
    for (let along = (Math.abs(timeS) * 5) % 2; along < length; along += 2) {
      piece.position.lerpVectors(from, to, along / length);
      put(this.beads, "#e2fffb");
    }
  }

  /** Its links thin out and pale as `strain` nears 1, where it breaks. */
  chain(a: Vector, b: Vector, strain: number): void {
    const count = Math.ceil(span(a, b) / (LINK_M * (1 + 0.5 * strain)));
    const tint = color
      .set("#ff4a3d")
      .lerp(new Color("#fff3b0"), strain ** 2)
      .getStyle();
    piece.scale.set(1.25 - 0.5 * strain, 1.25 - 0.5 * strain, 1);
    piece.rotateZ(Math.PI / 4);
    for (let index = 0; index < count; index++) {
      piece.position.lerpVectors(from, to, (index + 0.5) / count);
      piece.rotateZ(Math.PI / 2);
      put(this.rings, tint);
    }
  }

  private batch(geometry: BufferGeometry, most: number): InstancedMesh {
    const batch = new InstancedMesh(geometry, new MeshBasicMaterial(), most);
    batch.setColorAt(0, color);
    this.add(Object.assign(batch, { count: 0, frustumCulled: false }));
    return batch;
  }
}

/** Points the piece from one to the other, and gives their distance. */
function span(a: Vector, b: Vector): number {
  from.set(a[0], a[1] + HEIGHT, a[2]);
  to.set(b[0], b[1] + HEIGHT, b[2]);
  piece.position.copy(from);
  piece.lookAt(to);
  return from.distanceTo(to);
}

function put(batch: InstancedMesh, tint: string): void {
  if (batch.count === batch.instanceMatrix.count) return;
  piece.updateMatrix();
  batch.setMatrixAt(batch.count, piece.matrix);
  batch.setColorAt(batch.count++, color.set(tint));
}
