import type { BufferGeometry } from "three";
import { ring, Shapes } from "../../render/shapes";

/** The skeleton of a person 1.8 m tall, in metres. */
export const BONES = {
  thigh: 0.42,
  shin: 0.44,
  hipX: 0.1,
  shoulderX: 0.255,
  shoulderY: 0.5,
  neckY: 0.56,
  upperArm: 0.27,
};

const TINTED = "#ffffff";

const octagon = (y: number, half: number) => ring(y, half, -half, half, half * 0.4);

/** A tapering piece between two heights. */
function limb(low: number, high: number, lowHalf: number, highHalf: number, color: string): Shapes {
  return new Shapes().loft([octagon(low, lowHalf), octagon(high, highHalf)], color);
}

/** Each part has its joint at the origin, faces +Z, and is white where it takes a tint. */
export function personModel() {
  const head = new Shapes()
    .box([0, 0.02, 0], [0.11, 0.08, 0.11], TINTED)
    .loft(
      [
        ring(0.04, 0.1, -0.09, 0.11, 0.04),
        ring(0.11, 0.135, -0.13, 0.135, 0.04),
        ring(0.31, 0.135, -0.13, 0.135, 0.04),
      ],
      TINTED,
    )
    .box([0, 0.155, 0.145], [0.04, 0.05, 0.035], "#f0dcd4");
  for (const side of [-1, 1])
    head.box([side * 0.058, 0.205, 0.135], [0.032, 0.046, 0.01], "#16161c");

  const parts = {
    pelvis: new Shapes().loft(
      [ring(-0.08, 0.18, -0.1, 0.1, 0.04), ring(0.08, 0.185, -0.11, 0.11, 0.04)],
      TINTED,
    ),
    torso: new Shapes()
      .loft(
        [
          ring(0.05, 0.195, -0.12, 0.12, 0.05),
          ring(0.46, 0.225, -0.13, 0.14, 0.05),
          ring(0.56, 0.17, -0.09, 0.09, 0.05),
        ],
        TINTED,
      )
      .box([0, 0.51, -0.12], [0.24, 0.12, 0.09], "#cfcfcf"),
    head,
    hair: new Shapes()
      .loft(
        [
          ring(0.26, 0.15, -0.15, 0.155, 0.04),
          ring(0.33, 0.15, -0.15, 0.15, 0.05),
          ring(0.375, 0.1, -0.1, 0.1, 0.04),
        ],
        TINTED,
      )
      .loft([ring(0.1, 0.13, -0.14, -0.04, 0.03), ring(0.27, 0.15, -0.15, 0.04, 0.04)], TINTED),
    upperArm: limb(-BONES.upperArm - 0.02, 0.04, 0.058, 0.07, TINTED),
    forearm: limb(-0.23, 0.01, 0.04, 0.05, TINTED).box([0, -0.27, 0], [0.075, 0.1, 0.095], TINTED),
    thigh: limb(-BONES.thigh - 0.02, 0, 0.075, 0.092, TINTED),
    shin: limb(0.08 - BONES.shin, 0.02, 0.06, 0.074, TINTED),
    shoe: new Shapes().loft(
      [
        ring(-BONES.shin, 0.07, -0.08, 0.18, 0.03),
        ring(0.09 - BONES.shin, 0.062, -0.075, 0.12, 0.03),
      ],
      "#f2efe6",
    ),
  };
  const geometries = Object.entries(parts).map(([name, shapes]) => [name, shapes.geometry()]);
  return Object.fromEntries(geometries) as Record<keyof typeof parts, BufferGeometry>;
}
