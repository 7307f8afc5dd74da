import { Matrix4, Mesh } from "three";
import { Shapes } from "../render/shapes";
import { type Surface, SURFACES } from "./surfaces";

/** Large enough for few draw calls, and small enough that what is behind the camera is culled. */
const TILE_SPAN = 192;
const SHADOWLESS: Surface[] = ["water", "lava", "asphalt", "markings", "window"];
const WORLD = new Matrix4();

/** Merges a level's shapes into one mesh for each surface and tile of the ground. */
export class Batches {
  private readonly tiles = new Map<string, { surface: Surface; shapes: Shapes }>();

  /** `span` is the width of the level. A large one has larger tiles, and so no more of them. */
  constructor(private readonly span: number) {}

  /** The shapes of a surface near a place, ready to take more in the given frame. */
  near(surface: Surface, x: number, z: number, frame = WORLD): Shapes {
    const tile = Math.max(TILE_SPAN, this.span / 5);
    const key = `${surface} ${Math.round(x / tile)} ${Math.round(z / tile)}`;
    let batch = this.tiles.get(key);
    if (!batch) this.tiles.set(key, (batch = { surface, shapes: new Shapes() }));
    return batch.shapes.within(frame);
  }

  meshes(): Mesh[] {
    return [...this.tiles.values()].map(({ surface, shapes }) => {
      const mesh = new Mesh(shapes.geometry(), SURFACES[surface]);
      mesh.castShadow = !SHADOWLESS.includes(surface);
      mesh.receiveShadow = true;
      return mesh;
    });
  }
}
