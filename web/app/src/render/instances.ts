import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  InstancedMesh,
  type Material,
  type Matrix4,
  MeshLambertMaterial,
  type Object3D,
} from "three";

const FIRST_CAPACITY = 32;
const WHITE = new Color(1, 1, 1);

/** Every copy of one part, in one draw call. Copies are listed afresh each frame. */
export class Instances {
  private mesh: InstancedMesh;

  constructor(
    private readonly parent: Object3D,
    private readonly geometry: BufferGeometry,
    private readonly material: Material = new MeshLambertMaterial({ vertexColors: true }),
  ) {
    this.mesh = this.allocate(FIRST_CAPACITY);
    this.clear();
  }

  clear(): void {
    this.mesh.count = 0;
    this.mesh.visible = false;
  }

  /** Adds a copy. The tint multiplies the part's own colours. */
  add(pose: Matrix4, tint: Color = WHITE): void {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    const { mesh } = this;
    mesh.setMatrixAt(mesh.count, pose);
    mesh.setColorAt(mesh.count++, tint);
    mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = mesh.visible = true;
  }

  private allocate(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.geometry, this.material, capacity);
    mesh.setColorAt(0, WHITE);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = !this.material.transparent;
    this.parent.add(mesh);
    return mesh;
  }

  private grow(): void {
    const old = this.mesh;
    this.mesh = this.allocate(old.count * 2);
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    this.mesh.instanceColor!.array.set(old.instanceColor!.array);
    this.mesh.count = old.count;
    old.removeFromParent().dispose();
  }
}
