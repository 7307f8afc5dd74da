/** A square of the ground. Its least corner is at a multiple of its size. */
export interface Tile {
  x: number;
  z: number;
  size: number;
}

/** How detail falls off with distance. */
export interface Detail {
  /** The size of the smallest tiles. */
  finest: number;
  /** The size of the largest, which is `finest` times a power of two. */
  coarsest: number;
  /** A tile is split while the eye is nearer to it than this many times its size. */
  split: number;
  /** There are no tiles farther away than this. */
  reach: number;
}

export interface Eye {
  x: number;
  z: number;
  /** Over the ground. */
  height: number;
}

/** A tile, with its four quarters or with none. */
export interface Branch extends Tile {
  key: string;
  /** From the eye to its nearest point. */
  gap: number;
  quarters: Branch[];
}

/** The tiles around an eye, as trees. A `slack` over 1 gives more of them, and never fewer. */
export function chooseTiles(eye: Eye, detail: Detail, slack = 1): Branch[] {
  const { finest, coarsest, split } = detail;
  const reach = detail.reach * slack;
  const grow = (x: number, z: number, size: number): Branch => {
    const half = size / 2;
    const outside = (offset: number): number => Math.max(Math.abs(offset - half) - half, 0);
    const gap = Math.hypot(outside(eye.x - x), outside(eye.z - z), eye.height);
    const splits = size > finest && gap < size * split * slack;
    const quarters = splits
      ? [0, half].flatMap((dz) => [0, half].map((dx) => grow(x + dx, z + dz, half)))
      : [];
    return { x, z, size, key: `${x} ${z} ${size}`, gap, quarters };
  };

  const roots: Branch[] = [];
  const first = (along: number): number => Math.floor((along - reach) / coarsest) * coarsest;
  for (let z = first(eye.z); z < eye.z + reach; z += coarsest) {
    for (let x = first(eye.x); x < eye.x + reach; x += coarsest) roots.push(grow(x, z, coarsest));
  }
  return roots.filter(({ gap }) => gap < reach);
}

/** Every tile of some trees, each before its quarters. */
export function everyTile(branches: readonly Branch[]): Branch[] {
  return branches.flatMap((branch) => [branch, ...everyTile(branch.quarters)]);
}

/** The order in which to build: what looks largest first, and the four quarters of a tile together. */
export function byUrgency(roots: readonly Branch[]): Branch[] {
  const batches = [
    ...roots.map((root) => ({ tiles: [root], remoteness: root.gap / (2 * root.size) })),
    ...everyTile(roots).map(({ quarters, gap, size }) => ({
      tiles: quarters,
      remoteness: gap / size,
    })),
  ];
  return batches.toSorted((a, b) => a.remoteness - b.remoteness).flatMap(({ tiles }) => tiles);
}

/** The finest ready tiles that cover the ground once. A tile stands in until all its quarters are ready. */
export function cover(branches: readonly Branch[], isReady: (tile: Branch) => boolean): Branch[] {
  return branches.filter(isReady).flatMap((branch) => {
    const { quarters } = branch;
    return quarters.length > 0 && quarters.every(isReady) ? cover(quarters, isReady) : [branch];
  });
}
