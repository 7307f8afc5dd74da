import {
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  IcosahedronGeometry,
  Matrix4,
  OctahedronGeometry,
  Vector3,
} from "three";
import { scatter } from "../../../math";
import { type Point, shade, Shapes } from "../../../render/shapes";

/** A model, and a plainer one for the distance. Both are white, for a tint to colour. */
export interface Look {
  near: BufferGeometry;
  far: BufferGeometry;
}

const WHITE = "#ffffff";
const corner = new Vector3();

/** Moves each corner by a function of where it is, so that faces stay joined. */
function warped(
  geometry: BufferGeometry,
  move: (corner: Vector3, luck: number) => void,
  seed: number,
): BufferGeometry {
  const corners = geometry.getAttribute("position");
  for (let index = 0; index < corners.count; index++) {
    const { x, y, z } = corner.fromBufferAttribute(corners, index);
    move(corner, scatter(Math.round(x * 9) + Math.round(y * 9) * 23, Math.round(z * 9) + seed));
    corners.setXYZ(index, corner.x, corner.y, corner.z);
  }
  return geometry;
}

/** Pushes a corner of a ball out towards the cube around it. */
function square(point: Vector3, luck: number): void {
  const { x, y, z } = point;
  point.multiplyScalar((0.98 + luck * 0.24) / (x ** 4 + y ** 4 + z ** 4) ** 0.25);
  point.clampScalar(-1.03, 1.03);
}

/** It fills the box from -1 to 1, but for its corners. */
function boulder(seed: number): Look {
  const model = (ball: BufferGeometry): BufferGeometry =>
    new Shapes()
      .solid(warped(ball.rotateX(seed).rotateY(seed * 2), square, seed), [0, 0, 0], WHITE)
      .geometry();
  return { near: model(new IcosahedronGeometry(1, 1)), far: model(new IcosahedronGeometry(1, 0)) };
}

/** Balls of leaves, each a middle and a radius. */
function leafy(balls: readonly (readonly [Point, number])[], stretch: number): BufferGeometry {
  const shapes = new Shapes();
  balls.forEach(([at, radius], index) => {
    const ball = index === 0 ? new IcosahedronGeometry(1, 1) : new DodecahedronGeometry(1.08);
    warped(ball.rotateY(index), (point, luck) => point.multiplyScalar(0.9 + luck * 0.2), index);
    shapes.solid(ball, at, shade(WHITE, 0.8 + at[1] * 0.25), [radius, radius * stretch, radius]);
  });
  return shapes.geometry();
}

function fir(): BufferGeometry {
  const shapes = new Shapes();
  for (let tier = 0; tier < 4; tier++) {
    const radius = 1 - tier * 0.2;
    shapes.within(new Matrix4().makeRotationY(tier * 1.3));
    const at: Point = [0, 0.2 + tier * 0.52, 0];
    shapes.solid(new ConeGeometry(radius, 1.1, 7), at, shade(WHITE, 0.75 + tier * 0.12));
  }
  return shapes.geometry();
}

function plain(geometry: BufferGeometry, y: number, scale: Point): BufferGeometry {
  return new Shapes().solid(geometry, [0, y, 0], shade(WHITE, 0.92), scale).geometry();
}

/** A crown has a radius of about 1, and holds the top of its trunk at the origin. */
export function woodModels(): {
  rocks: Look[];
  trunk: Look;
  crowns: Record<"fir" | "oak" | "poplar", Look>;
} {
  return {
    rocks: [boulder(1), boulder(2), boulder(3)],
    trunk: {
      near: plain(new CylinderGeometry(0.8, 1.3, 2, 7, 1, true), 0, [1, 1, 1]),
      far: plain(new CylinderGeometry(1.2, 1.7, 2.6, 3, 1, true), -0.3, [1, 1, 1]),
    },
    crowns: {
      fir: { near: fir(), far: plain(new ConeGeometry(1, 2.65, 5), 0.98, [1.05, 1, 1.05]) },
      oak: {
        near: leafy(
          [
            [[0, 0.5, 0], 0.8],
            [[0.6, 0.15, 0.2], 0.5],
            [[-0.45, 0.2, 0.45], 0.52],
            [[-0.15, 0.1, -0.6], 0.48],
          ],
          0.85,
        ),
        far: plain(new IcosahedronGeometry(), 0.4, [1.08, 0.85, 1.08]),
      },
      poplar: {
        near: leafy(
          [
            [[0, 0.75, 0], 0.72],
            [[0.3, 0.15, 0.15], 0.42],
            [[-0.28, 0.3, -0.22], 0.45],
          ],
          1.6,
        ),
        far: plain(new OctahedronGeometry(), 0.7, [0.95, 1.4, 0.95]),
      },
    },
  };
}
