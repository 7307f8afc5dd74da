import type { Vector } from "@tickhost/sdk";
import {
  type BufferGeometry,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  Points,
  InstancedMesh,
} from "three";

export const matte = (color: string) => new MeshLambertMaterial({ color, flatShading: true });
export const glowing = (color: string) => new MeshBasicMaterial({ color });

/** Adds a mesh to a model. */
export function part(
  parent: Object3D,
  geometry: BufferGeometry,
  material: Material,
  at: Vector = [0, 0, 0],
): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(...at);
  parent.add(mesh);
  return mesh;
}

/** Takes a model out of the scene, and frees its graphics memory. */
export function discard(model: Object3D): void {
  model.removeFromParent();
  model.traverse((it) => {
    if (it instanceof InstancedMesh) it.dispose();
    if (!(it instanceof Mesh || it instanceof Points)) return;
    it.geometry.dispose();
    for (const material of [it.material].flat()) {
      material.map?.dispose();
      material.dispose();
    }
  });
}
