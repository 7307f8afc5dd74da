import { scatter } from "../math";
import type { Point, Shapes } from "../render/shapes";
import type { Batches } from "./batches";
import { frameOf } from "./block-shape";
import type { Block } from "./format";
import type { Surface } from "./surfaces";

/** What a look is drawn from. */
export interface Site {
  size: Point;
  color: string | undefined;
  /** From 0 up to 1, fixed by the block's place. */
  luck: number;
  /** Where to add shapes, in the block's frame. */
  on(surface: Surface): Shapes;
}

export function siteOf(batches: Batches, block: Block): Site {
  const [x, , z] = block.pos;
  const frame = frameOf(block);
  return {
    size: block.size,
    color: block.color,
    luck: scatter(x, z),
    on: (surface) => batches.near(surface, x, z, frame),
  };
}
