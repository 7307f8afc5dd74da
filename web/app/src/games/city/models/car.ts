import {
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Matrix4,
  Shape,
  TorusGeometry,
} from "three";
import { type Point, ring, Shapes } from "../../../render/shapes";
import type { VehicleModel } from "./vehicle-model";

const WHEEL_RADIUS = 0.36;
const HUB = { x: 0.82, y: -0.26, z: 1.35 };
const SILL = -0.36;
/** The cabin's outline where it leaves the body, and under the roof. */
const BELT = { y: 0.27, x: 0.8, back: -1.5, front: 0.98 };
const EAVES = { y: 0.78, x: 0.66, back: -0.92, front: 0.36 };
const SIDES = [-1, 1];
const PAINT = "#ffffff";
const PLASTIC = "#24272e";
const CHROME = "#d5dae2";

/** A two-door coupé. */
export function carModel(): VehicleModel {
  return {
    body: body(),
    trim: trim(),
    glass: new Shapes()
      .loft(
        [BELT, EAVES].map(({ y, x, back, front }) => ring(y, x - 0.01, back + 0.01, front - 0.01)),
        "#ffffff",
      )
      .geometry(),
    headlights: pair([0.55, 0.02, 2.07], [0.34, 0.13, 0.1], "#fff6d6"),
    brakeLights: pair([0.57, 0.1, -2.08], [0.38, 0.13, 0.08], "#ffffff"),
    reverseLights: pair([0.32, 0.1, -2.08], [0.1, 0.13, 0.08], "#ffffff"),
    wheel: wheel(),
    wheelRadius: WHEEL_RADIUS,
    hubs: SIDES.flatMap((side) =>
      SIDES.map((end) => ({ pos: [side * HUB.x, HUB.y, end * HUB.z] as const, steers: end > 0 })),
    ),
  };
}

function pair([x, y, z]: Point, size: Point, color: string): BufferGeometry {
  return new Shapes().box([x, y, z], size, color).box([-x, y, z], size, color).geometry();
}

/** The side view with its wheel arches, swept across the car and narrowed at the ends. */
function shell(): BufferGeometry {
  const outline = new Shape().moveTo(-2, SILL + 0.1);
  for (const end of SIDES) outline.absarc(end * HUB.z, HUB.y - 0.04, 0.47, Math.PI, 0, true);
  const upperEdge = [
    [2.02, SILL + 0.08],
    [2.04, 0.07],
    [1.8, 0.17],
    [1.35, 0.215],
    [0.95, 0.235],
    [-1.4, 0.26],
    [-1.98, 0.24],
    [-2.04, 0.12],
  ] as const;
  for (const [z, y] of upperEdge) outline.lineTo(z, y);
  const geometry = new ExtrudeGeometry(outline, {
    depth: 1.62,
    bevelThickness: 0.09,
    bevelSize: 0.06,
    bevelSegments: 2,
    curveSegments: 4,
  })
    .translate(0, 0, -0.81)
    .rotateY(-Math.PI / 2);
  const corners = geometry.getAttribute("position");
  for (let index = 0; index < corners.count; index++) {
    const overhang = Math.max(Math.abs(corners.getZ(index)) - 1.75, 0);
    corners.setX(index, corners.getX(index) * (1 - overhang * 0.22));
  }
  return geometry;
}

function body(): BufferGeometry {
  const shapes = new Shapes().solid(shell(), [0, 0, 0], PAINT);
  const { y, x, back, front } = EAVES;
  shapes.loft(
    [
      ring(y - 0.01, x + 0.02, back - 0.05, front + 0.04, 0.04),
      ring(y + 0.06, x - 0.08, back + 0.08, front - 0.1, 0.08),
    ],
    PAINT,
  );
  for (const side of SIDES) {
    const post = (edge: typeof BELT, z: number, length: number) =>
      ring(edge.y, 0.035, z - length / 2, z + length / 2).map(([across, up, along]): Point => [
        across + side * (edge.x - 0.02),
        up,
        along,
      ]);
    shapes.loft([post(BELT, BELT.front - 0.03, 0.1), post(EAVES, front - 0.02, 0.08)], PAINT);
    shapes.loft([post(BELT, -0.52, 0.09), post(EAVES, -0.5, 0.07)], PAINT);
    shapes.loft([post(BELT, BELT.back + 0.14, 0.32), post(EAVES, back + 0.05, 0.16)], PAINT);
    shapes.box([side * 0.92, 0.37, 0.66], [0.19, 0.11, 0.08], PAINT);
    shapes.box([side * 0.5, 0.35, -1.9], [0.06, 0.12, 0.12], "#333333");
  }
  return shapes.box([0, 0.42, -1.94], [1.56, 0.04, 0.28], PAINT).geometry();
}

function trim(): BufferGeometry {
  const shapes = new Shapes()
    .box([0, -0.16, 0], [1.3, 0.48, 3.7], "#121317")
    .loft([ring(-0.38, 0.84, 1.8, 2.13, 0.12), ring(-0.2, 0.88, 1.8, 2.17, 0.12)], PLASTIC)
    .loft([ring(-0.36, 0.84, -2.12, -1.8, 0.12), ring(-0.17, 0.88, -2.17, -1.8, 0.12)], PLASTIC)
    .box([0, -0.35, 0], [1.83, 0.1, 1.8], PLASTIC)
    .box([0, -0.01, 2.08], [0.68, 0.17, 0.07], PLASTIC)
    .box([0, 0.1, -2.07], [1.56, 0.18, 0.07], PLASTIC)
    .box([0, -0.27, 2.16], [0.42, 0.11, 0.03], "#f5f2e4")
    .box([0, -0.08, -2.1], [0.44, 0.12, 0.03], "#f5f2e4")
    .loft([ring(0.25, 0.76, -1.42, 0.92), ring(0.325, 0.75, -1.4, 0.88)], "#30333b")
    .box([0, 0.35, 0.68], [1.42, 0.08, 0.28], PLASTIC)
    .solid(new TorusGeometry(0.14, 0.022, 4, 10).rotateX(0.4), [0.4, 0.38, 0.42], "#101114");
  for (const side of SIDES) {
    shapes
      .box([side * 0.4, 0.33, -0.31], [0.46, 0.2, 0.12], "#a8764c")
      .box([side * 0.9, 0.13, -0.3], [0.03, 0.035, 0.18], CHROME)
      .box([side * 0.52, -0.35, -2.14], [0.13, 0.07, 0.12], CHROME);
  }
  return shapes.geometry();
}

function wheel(): BufferGeometry {
  const disc = new CylinderGeometry(1, 1, 1, 14).rotateZ(Math.PI / 2);
  const shapes = new Shapes()
    .solid(disc, [0, 0, 0], "#1d1e22", [0.26, WHEEL_RADIUS, WHEEL_RADIUS])
    .solid(disc, [0, 0, 0], CHROME, [0.275, 0.24, 0.24]);
  // Dark gaps between five spokes, on both faces.
  for (let gap = 0; gap < 5; gap++) {
    shapes.within(new Matrix4().makeRotationX((gap * 2 * Math.PI) / 5));
    for (const side of SIDES) {
      const x = side * 0.142;
      shapes.polygon(
        [
          [x, 0.07, 0],
          [x, 0.195, -side * 0.08],
          [x, 0.195, side * 0.08],
        ],
        PLASTIC,
      );
    }
  }
  return shapes.geometry();
}
