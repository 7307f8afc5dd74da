import { InstancedMesh, Mesh, type Object3D } from "three";
import {
  type Branch,
  byUrgency,
  chooseTiles,
  cover,
  type Detail,
  everyTile,
  type Eye,
  type Tile,
} from "./quadtree";

/** Tiles are kept a little past their use, so that pacing to and fro builds nothing twice. */
const SLACK = 1.2;
/** How far the eye moves before the tiles are chosen again. */
const STRAY = 3;

/** One layer of the landscape, built in tiles around the eye and freed behind it. */
export class Chunks {
  private readonly built = new Map<string, Object3D>();
  private shown: Object3D[] = [];
  private roots: Branch[] = [];
  private waiting: Branch[] = [];
  private eye: Eye = { x: Infinity, z: 0, height: 0 };

  /** A built mesh owns its geometry, unless it is instanced. None owns its material. */
  constructor(
    private readonly parent: Object3D,
    private readonly detail: Detail,
    private readonly build: (tile: Tile) => Object3D,
  ) {}

  /** How many tiles are in memory. */
  get count(): number {
    return this.built.size;
  }

  /** Builds one of the missing tiles, and then more for as long as `hasTime`. */
  follow(eye: Eye, hasTime: () => boolean): void {
    const { x, z, height } = this.eye;
    if (Math.hypot(eye.x - x, eye.z - z, eye.height - height) > STRAY) this.choose(eye);
    else if (this.waiting.length === 0) return;
    for (
      let tile = this.waiting.shift();
      tile;
      tile = hasTime() ? this.waiting.shift() : undefined
    ) {
      this.built.set(tile.key, this.build(tile));
    }
    this.show();
  }

  private choose(eye: Eye): void {
    this.eye = eye;
    this.roots = chooseTiles(eye, this.detail);
    this.waiting = byUrgency(this.roots).filter(({ key }) => !this.built.has(key));
    const kept = new Set(everyTile(chooseTiles(eye, this.detail, SLACK)).map(({ key }) => key));
    for (const [key, chunk] of this.built) {
      if (kept.has(key)) continue;
      this.built.delete(key);
      chunk.traverse(free);
    }
  }

  private show(): void {
    const { built, parent } = this;
    const shown = cover(this.roots, ({ key }) => built.has(key)).map(({ key }) => built.get(key)!);
    const staying = new Set(shown);
    for (const chunk of this.shown) if (!staying.has(chunk)) parent.remove(chunk);
    for (const chunk of shown) if (!chunk.parent) parent.add(chunk);
    this.shown = shown;
  }
}

function free(object: Object3D): void {
  if (object instanceof InstancedMesh) object.dispose();
  else if (object instanceof Mesh) object.geometry.dispose();
}
