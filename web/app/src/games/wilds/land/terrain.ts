import type { Quality } from "@tickhost/kit/page";
import { type Material, Mesh, MeshLambertMaterial, type Object3D } from "three";
import { patterned } from "../../../render/patterned";
import { Chunks } from "./chunks";
import { groundGeometry } from "./ground";
import type { Land } from "./land";
import { Survey } from "./survey";
import { WATER, waterGeometry } from "./water";

const TURF = /* glsl */ `
  color *= mix(vec3(0.88, 0.92, 0.94), vec3(1.1, 1.05, 0.94), blotches(p * 0.16));
  color *= 1.0 + (smoothstep(0.42, 0.58, blotches(p.yx * 0.9)) - 0.5) * 0.08 * detail(p * 0.9);
  color *= 1.0 + (blotches(p * 6.0) - 0.5) * 0.12 * detail(p * 6.0);`;

interface Grade {
  /** Along each side of a tile. */
  cells: number;
  split: number;
  /** The largest tiles are about this size. */
  coarsest: number;
  material: Material;
}

const GRADES: Record<Quality, Grade> = {
  high: { cells: 32, split: 1.6, coarsest: 1024, material: patterned(TURF) },
  low: {
    cells: 16,
    split: 1.1,
    coarsest: 1024,
    material: new MeshLambertMaterial({ vertexColors: true }),
  },
};

/** The ground and the river. The nearest tiles are the collision mesh itself. */
export function terrainChunks(
  parent: Object3D,
  land: Land,
  quality: Quality,
  reach: number,
): Chunks {
  const { cells, split, material, coarsest: about } = GRADES[quality];
  const finest = cells * land.cell;
  const coarsest = finest * 2 ** Math.max(Math.round(Math.log2(about / finest)), 0);
  return new Chunks(parent, { finest, coarsest, split, reach }, (tile) => {
    const survey = new Survey(land, tile, cells);
    const ground = new Mesh(groundGeometry(survey), material);
    ground.position.set(tile.x, 0, tile.z);
    ground.receiveShadow = true;
    const surface = waterGeometry(survey, land.waterY);
    if (!surface) return ground;
    const water = new Mesh(surface, WATER);
    water.receiveShadow = true;
    // Before splashes and ripples, which lie over it.
    water.renderOrder = -1;
    return ground.add(water);
  });
}
