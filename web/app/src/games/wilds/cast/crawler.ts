import { BoxGeometry, type BufferGeometry, ConeGeometry, Matrix4, SphereGeometry } from "three";
import { attach } from "../../../render/joints";
import { Shapes } from "../../../render/shapes";
import { DARK, Rig, SHELL, type Stance, STEEL, TINTED } from "./rig";

const BELLY_Y = 0.3;
/** The way that each leg points, as a turn from +X. Every other one steps together. */
const LEGS = [-0.75, 0, 0.75, Math.PI - 0.75, Math.PI, Math.PI + 0.75];
const [body, head, limb] = [new Matrix4(), new Matrix4(), new Matrix4()];

function shellModel(): BufferGeometry {
  const dome = new SphereGeometry(1, 8, 3, 0, 2 * Math.PI, 0, Math.PI / 2);
  const shapes = new Shapes()
    .solid(dome, [0, 0.03, -0.04], TINTED, [0.29, 0.33, 0.37])
    .solid(dome.clone().rotateX(Math.PI), [0, 0.03, -0.04], DARK, [0.27, 0.14, 0.35]);
  const spine = new ConeGeometry(0.05, 0.16, 4);
  for (const z of [-0.15, 0, 0.15])
    shapes.solid(spine, [0, 0.41 - Math.abs(z) * 0.35, z - 0.04], DARK);
  return shapes.geometry();
}

function headModel(): BufferGeometry {
  const shapes = new Shapes()
    .solid(new SphereGeometry(1, 6, 4), [0, 0.07, 0.33], SHELL, [0.19, 0.13, 0.15])
    .box([0, 0.08, 0.44], [0.22, 0.09, 0.07], DARK);
  const feeler = new BoxGeometry(0.015, 0.36, 0.015).rotateX(0.45);
  for (const side of [-1, 1])
    shapes.solid(feeler.clone().rotateZ(-side * 0.3), [side * 0.11, 0.32, 0.43], DARK);
  return shapes.geometry();
}

function eyesModel(): BufferGeometry {
  const shapes = new Shapes().box([0, 0.08, 0.475], [0.17, 0.04, 0.015], TINTED);
  for (const side of [-1, 1]) shapes.box([side * 0.158, 0.48, 0.51], [0.05, 0.05, 0.05], TINTED);
  return shapes.geometry();
}

/** It points along +X from the middle of the belly, up to a knee and down to the ground. */
function legModel(): BufferGeometry {
  return new Shapes()
    .solid(new BoxGeometry(0.22, 0.045, 0.045).rotateZ(0.5), [0.3, 0.02, 0], STEEL)
    .solid(new ConeGeometry(0.055, 0.42, 4).rotateZ(Math.PI + 0.2), [0.43, -0.1, 0], SHELL)
    .geometry();
}

/** A beetle on six legs. */
export class Crawler extends Rig {
  readonly hug = 1;
  private readonly shell = this.part(shellModel());
  private readonly head = this.part(headModel());
  private readonly eyes = this.part(eyesModel(), true);
  private readonly leg = this.part(legModel());

  draw({ feet, travelled, stride, hurry, clock, glance, paint, mood, near }: Stance): void {
    const phase = travelled * 5;
    const y = BELLY_Y - hurry * 0.04 + Math.sin(clock * 2) * 0.012;
    attach(body, feet, 0, y, 0, Math.sin(phase) * stride * 0.06, Math.cos(phase) * stride * 0.04);
    this.shell.add(body, paint);
    this.head.add(attach(head, body, 0, 0, 0, glance * 0.35));
    if (!near) return;
    this.eyes.add(head, mood);
    LEGS.forEach((yaw, leg) => {
      const step = phase + leg * Math.PI;
      const sweep = Math.sin(step) * stride * (leg < 3 ? -0.36 : 0.36);
      const lift = Math.max(Math.cos(step), 0) * stride * 0.28;
      this.leg.add(attach(limb, feet, 0, BELLY_Y, 0, yaw + sweep, lift));
    });
  }
}
