import { type BufferGeometry, Matrix4 } from "three";
import { attach } from "../../../render/joints";
import { type Point, ring, Shapes } from "../../../render/shapes";
import { DARK, Rig, SHELL, type Stance, STEEL, TINTED } from "./rig";

const LEG = 0.3;
const [body, head, limb] = [new Matrix4(), new Matrix4(), new Matrix4()];

const slice = (y: number, half: number, depth: number): Point[] =>
  ring(y, half, -depth, depth, 0.05);

function torsoModel(): BufferGeometry {
  return new Shapes()
    .loft([slice(-0.03, 0.13, 0.1), slice(0.08, 0.19, 0.14), slice(0.27, 0.19, 0.14)], TINTED)
    .box([0, 0.15, -0.17], [0.24, 0.2, 0.1], "#9a9a9a")
    .box([0, 0.15, 0.14], [0.16, 0.1, 0.02], DARK)
    .geometry();
}

function headModel(): BufferGeometry {
  return new Shapes()
    .loft(
      [
        slice(0.02, 0.19, 0.14),
        slice(0.06, 0.23, 0.17),
        slice(0.27, 0.23, 0.17),
        slice(0.31, 0.19, 0.14),
      ],
      SHELL,
    )
    .box([0, 0.165, 0.165], [0.34, 0.17, 0.03], DARK)
    .box([0, 0.165, 0], [0.53, 0.11, 0.11], STEEL)
    .box([0, 0.165, -0.165], [0.22, 0.1, 0.03], STEEL)
    .box([0.1, 0.36, 0], [0.02, 0.12, 0.02], DARK)
    .geometry();
}

function eyesModel(): BufferGeometry {
  const shapes = new Shapes().box([0.1, 0.44, 0], [0.06, 0.06, 0.06], TINTED);
  for (const x of [-0.08, 0.08]) shapes.box([x, 0.17, 0.18], [0.06, 0.09, 0.015], TINTED);
  return shapes.geometry();
}

/** A biped with a big head, which waddles. */
export class Walker extends Rig {
  readonly hug = 0;
  private readonly torso = this.part(torsoModel());
  private readonly head = this.part(headModel());
  private readonly eyes = this.part(eyesModel(), true);
  private readonly leg = this.part(
    new Shapes()
      .box([0, -0.11, 0], [0.07, 0.24, 0.07], DARK)
      .box([0, 0.045 - LEG, 0.035], [0.14, 0.09, 0.23], SHELL)
      .geometry(),
  );
  private readonly arm = this.part(
    new Shapes()
      .box([0, -0.08, 0], [0.055, 0.2, 0.055], DARK)
      .box([0, -0.21, 0], [0.09, 0.1, 0.1], SHELL)
      .geometry(),
  );

  draw({ feet, travelled, stride, hurry, clock, glance, paint, mood, near }: Stance): void {
    const phase = travelled * 4.2;
    const swing = Math.sin(phase) * stride;
    const hipY = LEG + Math.abs(swing) * 0.045 + Math.sin(clock * 2.5) * 0.008;
    attach(body, feet, 0, hipY, stride * 0.1 + hurry * 0.25, 0, swing * 0.09);
    this.torso.add(body, paint);
    this.head.add(attach(head, body, 0, 0.27, -hurry * 0.2, glance, glance * 0.15));
    for (const side of [-1, 1]) {
      this.leg.add(attach(limb, feet, side * 0.1, hipY, side * swing * 0.9));
      if (near)
        this.arm.add(
          attach(limb, body, side * 0.22, 0.23, hurry * 0.7 - side * swing * 0.8, 0, side * 0.22),
        );
    }
    if (near) this.eyes.add(head, mood);
  }
}
