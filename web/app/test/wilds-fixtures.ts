import { type Block, Land } from "../src/games/wilds/land/land";

type Relief = (x: number, z: number) => number;

export const hills: Relief = (x, z) =>
  9 + 12 * Math.sin(x / 23) * Math.cos(z / 31) + Math.sin(x * z);

function sampled(relief: Relief) {
  return (x0: number, z0: number, step: number, n: number): Float32Array =>
    Float32Array.from({ length: n * n }, (_, at) =>
      relief(x0 + (at % n) * step, z0 + Math.floor(at / n) * step),
    );
}

/** A land with no rocks or trees, in place of the one in WASM. */
export function landOf(relief: Relief, blocks: Block[] = []): Land {
  return new Land({
    info: () => JSON.stringify({ cell_m: 1, edge_m: 4000, water_y: 0, blocks }),
    heights: sampled(relief),
    woods: sampled(() => 0),
    features: () => new Float32Array(),
  });
}
