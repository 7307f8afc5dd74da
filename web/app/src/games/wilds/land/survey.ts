import type { Vector3 } from "three";
import type { Land } from "./land";
import type { Tile } from "./quadtree";
import type { Spot } from "./soil";

/** A tile's ground, sampled at the corners of a grid. `i` counts along X, and `j` along Z. */
export class Survey {
  readonly step: number;
  /** With a border of one sample, so that slopes agree with those of the next tile. */
  private readonly heights: Float32Array;
  private readonly woods: Float32Array;

  constructor(
    private readonly land: Land,
    readonly tile: Tile,
    readonly cells: number,
  ) {
    const step = (this.step = tile.size / cells);
    this.heights = land.samples.heights(tile.x - step, tile.z - step, step, cells + 3);
    this.woods = land.samples.woods(tile.x, tile.z, step, cells + 1);
  }

  y(i: number, j: number): number {
    return this.heights[(j + 1) * (this.cells + 3) + i + 1]!;
  }

  normal(i: number, j: number, out: Vector3): Vector3 {
    return out.set(-this.riseX(i, j), 1, -this.riseZ(i, j)).normalize();
  }

  spot(i: number, j: number): Spot {
    return {
      x: this.tile.x + i * this.step,
      z: this.tile.z + j * this.step,
      height: this.y(i, j) - this.land.waterY,
      slope: Math.sqrt(this.riseX(i, j) ** 2 + this.riseZ(i, j) ** 2),
      woods: this.woods[j * (this.cells + 1) + i]!,
    };
  }

  private riseX(i: number, j: number): number {
    return (this.y(i + 1, j) - this.y(i - 1, j)) / (2 * this.step);
  }

  private riseZ(i: number, j: number): number {
    return (this.y(i, j + 1) - this.y(i, j - 1)) / (2 * this.step);
  }
}
