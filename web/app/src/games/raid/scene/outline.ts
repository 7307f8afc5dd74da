import { Box2, MathUtils, Vector2 } from "three";
import type { Point, Shape, Tile } from "../encounter";

const CIRCLE_SIDES = 96;
const { degToRad } = MathUtils;

/** A shape's edge, and that of its hole if it has one. */
export function outlineOf(shape: Shape): [edge: Point[], hole?: Point[]] {
  if ("polygon" in shape) return [shape.polygon];
  if ("circle" in shape) return [arc(shape.circle.radius, 360)];
  if ("donut" in shape) return [arc(shape.donut.outer, 360), arc(shape.donut.inner, 360)];
  if ("cone" in shape) return [[[0, 0], ...arc(shape.cone.radius, shape.cone.angle)]];
  const { width, length, ahead } = shape.rectangle;
  const [x, near] = [width / 2, ahead ? 0 : length / 2];
  const far = near - length;
  return [
    [
      [-x, near],
      [x, near],
      [x, far],
      [-x, far],
    ],
  ];
}

/** A tile's edge and hole, in the arena. A vector's y is the arena's z. */
export function ringsOf({ shape, at, facing }: Tile): Vector2[][] {
  const [origin, zero] = [new Vector2(...at), new Vector2()];
  const placed = (it: Point) => new Vector2(...it).rotateAround(zero, degToRad(facing)).add(origin);
  return outlineOf(shape).map((ring = []) => ring.map(placed));
}

/** Where the floor is. */
export interface Extent {
  box: Box2;
  centre: Vector2;
  /** From the centre to the furthest corner. */
  radius: number;
  corners: Vector2[];
}

export function extentOf(floor: Tile[]): Extent {
  const corners = floor.flatMap((tile) => ringsOf(tile)[0] ?? []);
  const box = new Box2().setFromPoints([...corners, ...(corners.length ? [] : [new Vector2()])]);
  const centre = box.getCenter(new Vector2());
  const radius = corners.reduce((most, it) => Math.max(most, it.distanceTo(centre)), 1);
  return { box, centre, radius, corners };
}

function arc(radius: number, degrees: number): Point[] {
  const sides = Math.ceil((CIRCLE_SIDES * degrees) / 360);
  return Array.from({ length: sides + 1 }, (_, index) => {
    const bearing = degToRad(degrees * (index / sides - 0.5));
    return [radius * Math.sin(bearing), -radius * Math.cos(bearing)];
  });
}
