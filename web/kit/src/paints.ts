import { BackSide, DoubleSide, MeshLambertMaterial, type Object3D } from "three";

/** For geometry that is coloured by vertex. A level's triangles may wind either way. */
export const AS_SHAPED = new MeshLambertMaterial({
  vertexColors: true,
  side: DoubleSide,
  shadowSide: BackSide,
});

const paints = new Map<string, MeshLambertMaterial>();

/** The one material of a colour. */
export function paint(color: string): MeshLambertMaterial {
  const material = paints.get(color) ?? new MeshLambertMaterial({ color });
  paints.set(color, material);
  return material;
}

export function withShadows<T extends Object3D>(object: T): T {
  object.traverse((node) => void (node.castShadow = node.receiveShadow = true));
  return object;
}
