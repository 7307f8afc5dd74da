import { type BufferGeometry, CylinderGeometry, Matrix4 } from "three";
import { attach } from "../../../render/joints";
import { ring, Shapes } from "../../../render/shapes";
import { DARK, Rig, SHELL, type Stance, STEEL, TINTED } from "./rig";

const WHEEL_RADIUS = 0.17;
const AXLES = [-0.25, 0.25];
const MAST_Z = 0.17;
const [body, mount, joint] = [new Matrix4(), new Matrix4(), new Matrix4()];

function hullModel(): BufferGeometry {
  return new Shapes()
    .loft(
      [
        ring(-0.02, 0.19, -0.33, 0.33, 0.04),
        ring(0.14, 0.24, -0.4, 0.43, 0.07),
        ring(0.27, 0.21, -0.36, 0.26, 0.06),
      ],
      TINTED,
    )
    .box([0, 0.28, -0.14], [0.3, 0.03, 0.34], DARK)
    .box([0, 0.08, 0.41], [0.36, 0.07, 0.07], DARK)
    .box([0, 0.38, MAST_Z], [0.055, 0.26, 0.055], DARK)
    .box([-0.15, 0.46, -0.32], [0.015, 0.4, 0.015], DARK)
    .box([-0.15, 0.61, -0.39], [0.012, 0.1, 0.14], TINTED)
    .geometry();
}

function lenses(shapes: Shapes, z: number, radius: number, length: number, color: string): Shapes {
  const tube = new CylinderGeometry(radius, radius, length, 8).rotateX(Math.PI / 2);
  return shapes.solid(tube, [-0.095, 0.08, z], color).solid(tube, [0.095, 0.08, z], color);
}

/** A double one, for both ends of an axle. */
function axleModel(): BufferGeometry {
  const disc = new CylinderGeometry(1, 1, 1, 9).rotateZ(Math.PI / 2);
  const shapes = new Shapes();
  for (const x of [-0.29, 0.29]) {
    shapes.solid(disc, [x, 0, 0], DARK, [0.13, WHEEL_RADIUS, WHEEL_RADIUS]);
    shapes.box([x, 0, 0], [0.145, 0.2, 0.06], SHELL).box([x, 0, 0], [0.14, 0.06, 0.2], STEEL);
  }
  return shapes.geometry();
}

/** A buggy on four wheels, with its eyes on a mast. */
export class Rover extends Rig {
  readonly hug = 1;
  private readonly hull = this.part(hullModel());
  private readonly head = this.part(
    lenses(lenses(new Shapes(), 0.01, 0.098, 0.22, SHELL), 0.115, 0.078, 0.02, DARK).geometry(),
  );
  private readonly eyes = this.part(
    lenses(new Shapes(), 0.125, 0.045, 0.02, TINTED).geometry(),
    true,
  );
  private readonly axle = this.part(axleModel());

  draw({ feet, travelled, stride, hurry, clock, glance, paint, mood, near }: Stance): void {
    const rattle = Math.sin(travelled * 5) * stride;
    attach(
      body,
      feet,
      0,
      WHEEL_RADIUS + 0.02 + rattle * 0.012,
      -hurry * 0.09,
      0,
      Math.sin(travelled * 3.1) * stride * 0.035,
    );
    this.hull.add(body, paint);
    mount.makeTranslation(0, 0.49, MAST_Z).premultiply(body);
    this.head.add(attach(joint, mount, 0, 0, Math.sin(clock * 1.3) * 0.1 + rattle * 0.05, glance));
    if (near) this.eyes.add(joint, mood);
    for (const z of AXLES) {
      joint.makeRotationX(travelled / WHEEL_RADIUS).setPosition(0, WHEEL_RADIUS, z);
      this.axle.add(joint.premultiply(feet));
    }
  }
}
