import type { Color } from "three";
import { scatter } from "../math";
import type { Point } from "../render/shapes";
import type { Batches } from "./batches";
import { facadePattern } from "./buildings";
import type { TriangleMesh } from "./format";

/** The upright rectangle that a triangle makes with the next, anticlockwise from its left foot. */
export function wallAt({ vertices, triangles }: TriangleMesh, index: number): Point[] | undefined {
  const [first, second] = [triangles[index], triangles[index + 1]];
  if (!first || !second || first[0] !== second[0] || first[2] !== second[1]) return undefined;
  const wall: Point[] = [second[2], first[0], first[1], first[2]].map(
    (corner) => vertices[corner]!,
  );
  const [foot, farFoot, farTop, top] = wall as [Point, Point, Point, Point];
  const isLevel = foot[1] === farFoot[1] && top[1] === farTop[1];
  return isLevel && isOver(top, foot) && isOver(farTop, farFoot) ? wall : undefined;
}

/** Draws a wall from {@link wallAt} with rows of windows. It shows from its front only. */
export function drawWall(batches: Batches, wall: Point[], color: Color): void {
  const [[x, foot, z], [farX, , farZ], [, top]] = wall as [Point, Point, Point];
  const pattern = facadePattern(Math.hypot(farX - x, farZ - z), top - foot, scatter(x, z));
  batches.near("facade", x, z).polygon(wall, color, pattern);
}

function isOver([x, y, z]: Point, under: Point): boolean {
  return x === under[0] && z === under[2] && y > under[1];
}
