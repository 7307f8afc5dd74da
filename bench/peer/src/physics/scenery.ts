import * as RAPIER from "@dimforge/rapier3d-compat";
import type { Heightfield, Scene } from "../scene.js";

export function yawRotation(yaw: number): RAPIER.Rotation {
  return { x: 0, y: Math.sin(yaw / 2), z: 0, w: Math.cos(yaw / 2) };
}

/** Adds the level as colliders that have no body. */
export function addScenery(world: RAPIER.World, level: Scene["level"]): void {
  for (const { pos, size } of level.boxes) {
    const box = RAPIER.ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2);
    world.createCollider(box.setTranslation(...pos));
  }
  for (const field of level.heightfields ?? []) world.createCollider(terrain(field));
}

/** Rapier cuts a cell along the other diagonal. A quarter turn gives it the level's triangles. */
function terrain({ pos, cell, columns, heights }: Heightfield): RAPIER.ColliderDesc {
  const cells = columns - 1;
  const turned = Float32Array.from(
    heights,
    (_, at) => heights[(cells - Math.floor(at / columns)) * columns + (at % columns)]!,
  );
  const sideM = cells * cell;
  return RAPIER.ColliderDesc.heightfield(cells, cells, turned, { x: sideM, y: 1, z: sideM })
    .setTranslation(pos[0] + sideM / 2, pos[1], pos[2] + sideM / 2)
    .setRotation(yawRotation(Math.PI / 2));
}
