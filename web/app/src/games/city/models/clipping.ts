import type { Point } from "../../../render/shapes";

export type Axis = 0 | 1 | 2;
/** The least and the greatest value along an axis. */
export type Slab = readonly [axis: Axis, least: number, most: number];

const SLIVER = 1e-6;

/** The part of a convex polygon on one side of a plane. It is empty if there is none. */
function beyond(polygon: readonly Point[], axis: Axis, at: number, way: 1 | -1): Point[] {
  const depth = (point: Point) => (point[axis] - at) * way;
  if (!polygon.some((point) => depth(point) > SLIVER)) return [];
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length]!;
    const kept = depth(from) >= 0 ? [from] : [];
    if (depth(from) * depth(to) >= 0) return kept;
    return [...kept, between(from, to, depth(from) / (depth(from) - depth(to)))];
  });
}

export function between([x, y, z]: Point, to: Point, share: number): Point {
  return [x + (to[0] - x) * share, y + (to[1] - y) * share, z + (to[2] - z) * share];
}

/** Cuts a convex polygon into the part that lies within every slab, and the pieces around that. */
export function carve(
  polygon: readonly Point[],
  ...slabs: Slab[]
): { inside: readonly Point[]; outside: (readonly Point[])[] } {
  let inside = polygon;
  const outside: Point[][] = [];
  for (const [axis, least, most] of slabs) {
    outside.push(beyond(inside, axis, least, -1), beyond(inside, axis, most, 1));
    inside = beyond(beyond(inside, axis, least, 1), axis, most, -1);
  }
  if (inside.length === 0) return { inside, outside: [polygon] };
  return { inside, outside: outside.filter((piece) => piece.length > 0) };
}

/** The same polygon on the vehicle's other side, still facing out. */
export function mirrored(polygon: readonly Point[]): Point[] {
  return polygon.map(([x, y, z]): Point => [-x, y, z]).toReversed();
}
