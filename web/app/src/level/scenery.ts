import { Box3, Group, Mesh, Vector3 } from "three";
import type { Obstacles } from "../render/chase-camera";
import { advancePatterns } from "../render/patterned";
import { Batches } from "./batches";
import { drawBox, drawRamp } from "./blocks";
import { drawFittings } from "./fittings";
import type { Level } from "./format";
import { drawRoads, type Ground, type Markings } from "./roads";
import { blockGeometry, poolGeometry, Solids } from "./solids";
import { SURFACES } from "./surfaces";
import { drawMesh, heightfieldGeometry, meshGeometry } from "./terrain";

/** How far over or under its centre line a road looks for the ground. */
const DRAPE_REACH = 1.5;

/** Everything in a level that does not move. */
export class Scenery extends Group {
  readonly solids: Solids;
  /** What a camera keeps out of: the solids, and water and lava unless it is in them already. */
  readonly obstacles: Obstacles;
  readonly bounds: Box3;
  /** The level's width, in metres. */
  readonly span: number;

  constructor(level: Level, markings?: Markings) {
    super();
    const heightfields = (level.heightfields ?? []).map(heightfieldGeometry);
    const blocks = blockGeometry(level);
    this.solids = new Solids([blocks, ...heightfields, ...(level.meshes ?? []).map(meshGeometry)]);
    const pools = new Solids([poolGeometry(level)]);
    this.obstacles = {
      distance: (from, way, reach) =>
        this.solids.distance(from, way, way.y < 0 ? pools.distance(from, way, reach) : reach),
    };
    const size = this.solids.bounds.getSize(new Vector3());
    this.span = Math.max(size.x, size.z);

    const batches = new Batches(this.span);
    for (const box of level.boxes ?? []) drawBox(batches, box);
    for (const ramp of level.ramps ?? []) drawRamp(batches, ramp);
    for (const mesh of level.meshes ?? []) drawMesh(batches, mesh);
    drawFittings(batches, level);
    if (level.roads?.length) {
      drawRoads(batches, level.roads, roadBed(this.solids, new Solids([blocks])), markings);
    }
    for (const mesh of batches.meshes()) this.add(mesh);
    for (const geometry of heightfields) {
      const mesh = new Mesh(geometry, SURFACES.terrain);
      mesh.castShadow = mesh.receiveShadow = true;
      this.add(mesh);
    }

    this.bounds = new Box3().setFromObject(this);
    for (const { pos } of level.spawns) this.bounds.expandByPoint(new Vector3(...pos));
  }

  frame(dtS: number): void {
    // Wrapped before a shader's floats grow coarse.
    advancePatterns(dtS);
  }
}

/** A road follows terrain up and down, but passes under the kerbs and ramps that stand on it. */
function roadBed(all: Solids, blocks: Solids): Ground {
  const above = new Vector3();
  return (near) => {
    above.copy(near).y += DRAPE_REACH;
    const height = all.heightUnder(above, 2 * DRAPE_REACH);
    const onBlock = height === blocks.heightUnder(above, 2 * DRAPE_REACH);
    return height === undefined || onBlock ? near.y : height;
  };
}
