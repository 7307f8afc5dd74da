import { Group, Matrix4, Mesh, type Object3D, Quaternion, Vector3 } from "three";
import { withShadows } from "./paints";
import type { Prefab } from "./types";

/** A level's glTF file, taken apart. */
export interface Art {
  scenery: Object3D;
  /** By prefab and then by body, each in that body's frame. One with no art is undefined. */
  bodies: (Object3D | undefined)[][];
}

/** `url` is relative to the page. A level with no art never fetches the loader. */
export async function loadArt(url: string, prefabs: Prefab[]): Promise<Art> {
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  return splitArt((await new GLTFLoader().loadAsync(url)).scene, prefabs);
}

/** Takes the prefabs' templates and the triggers out of `root`, which leaves the scenery. */
export function splitArt(root: Object3D, prefabs: Prefab[]): Art {
  withShadows(root).updateMatrixWorld(true);
  const templates = nodesOf(root).filter((node) => "prefab" in node.userData);
  const triggers = nodesOf(root).filter((node) => "trigger" in node.userData);
  for (const node of [...triggers, ...templates]) node.removeFromParent();

  const bodies = prefabs.map((prefab) => {
    const template = templates.find(
      (node) => node.userData.prefab === prefab.name && nodesOf(node).some(isMesh),
    );
    return template ? bodiesOf(template, prefab) : [];
  });
  return { scenery: root, bodies };
}

function bodiesOf(template: Object3D, prefab: Prefab): (Object3D | undefined)[] {
  const [pos, rot] = [new Vector3(), new Quaternion()];
  template.matrixWorld.decompose(pos, rot, new Vector3());
  const toPrefab = new Matrix4().compose(pos, rot, new Vector3(1, 1, 1)).invert();

  const parts: Mesh[][] = [[]];
  const gather = (node: Object3D, part: Mesh[]): void => {
    if (node !== template && "joint" in node.userData) parts.push((part = []));
    if (isMesh(node)) part.push(node);
    for (const child of node.children) gather(child, part);
  };
  gather(template, parts[0]!);

  return prefab.bodies.map(({ origin }, index) => {
    const toBody = new Matrix4().makeTranslation(new Vector3(...origin).negate());
    const meshes = (parts[index] ?? []).map((mesh) => {
      const copy = mesh.clone(false);
      // A scaled parent can shear its child, which only a matrix holds.
      copy.matrixAutoUpdate = false;
      copy.matrixWorldNeedsUpdate = true;
      copy.matrix.copy(toBody).multiply(toPrefab).multiply(mesh.matrixWorld);
      return copy;
    });
    return meshes.length > 0 ? new Group().add(...meshes) : undefined;
  });
}

/** A node and its descendants, depth first. */
function nodesOf(node: Object3D): Object3D[] {
  return [node, ...node.children.flatMap(nodesOf)];
}

function isMesh(node: Object3D): node is Mesh {
  return node instanceof Mesh;
}
