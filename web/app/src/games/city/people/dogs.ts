import { Color, Euler, type Material, Matrix4, type Object3D, Vector3 } from "three";
import { easing, scatter } from "../../../math";
import { Instances } from "../../../render/instances";
import { Shapes } from "../../../render/shapes";
import { swatches } from "../../shared/palette";
import { groundSpeed } from "../poses";
import { rodPose } from "../rods";
import type { Pedestrian } from "../types";
import { type DogPose, dogPoseOf } from "./dog-poses";

const coat = swatches("#c98f4a", "#5a3d28", "#e9e2d2", "#35343a", "#9a9690");
const [TINTED, DARKER, BLACK] = ["#ffffff", "#9c948c", "#16161c"];
const LEAD = new Color("#d8352b");
/** A lead hangs slack when it is shorter, and has been dropped when it is much longer. */
const [LEAD_M, DROPPED_M] = [2.6, 5];
const LEAD_PIECES = 5;
/** A swimmer's feet are far under, and a dog floats. */
const AFLOAT = 0.8;
const [trunk, joint, turn] = [new Matrix4(), new Matrix4(), new Euler()];
const [collar, from, to] = [new Vector3(), new Vector3(), new Vector3()];

/** Each part has its joint at the origin, and faces +Z. */
const MODELS = {
  body: () =>
    new Shapes()
      .box([0, 0, 0.13], [0.24, 0.27, 0.34], TINTED)
      .box([0, 0.015, -0.16], [0.2, 0.21, 0.3], TINTED),
  head: () =>
    new Shapes()
      .box([0, 0.04, 0.02], [0.14, 0.2, 0.14], TINTED)
      .box([0, 0.06, 0.02], [0.16, 0.035, 0.16], "#d8352b")
      .box([0, 0.18, 0.07], [0.19, 0.17, 0.2], TINTED)
      .box([0, 0.145, 0.22], [0.1, 0.09, 0.13], DARKER)
      .box([0, 0.175, 0.285], [0.05, 0.04, 0.03], BLACK)
      .box([0.05, 0.215, 0.17], [0.028, 0.028, 0.01], BLACK)
      .box([-0.05, 0.215, 0.17], [0.028, 0.028, 0.01], BLACK)
      .box([0.11, 0.19, 0.03], [0.035, 0.16, 0.09], DARKER)
      .box([-0.11, 0.19, 0.03], [0.035, 0.16, 0.09], DARKER),
  leg: () =>
    new Shapes()
      .box([0, -0.17, 0], [0.07, 0.38, 0.08], TINTED)
      .box([0, -0.355, 0.02], [0.08, 0.05, 0.12], DARKER),
  tail: () => new Shapes().box([0, 0, -0.12], [0.045, 0.045, 0.26], DARKER),
};

/** What is kept of a dog from frame to frame. */
interface Motion {
  pose: DogPose;
  phase: number;
  seconds: number;
}

/** Draws dogs and their leads, with one call for each part. */
export class Dogs {
  /** The middle of the head that was drawn last. */
  readonly head = new Vector3();
  private readonly parts: Record<keyof typeof MODELS | "lead", Instances>;
  private motions = new WeakMap<Pedestrian, Motion>();

  constructor(parent: Object3D, material: Material) {
    const part = (model: () => Shapes) => new Instances(parent, model().geometry(), material);
    this.parts = {
      body: part(MODELS.body),
      head: part(MODELS.head),
      leg: part(MODELS.leg),
      tail: part(MODELS.tail),
      lead: part(() => new Shapes().box([0, 0, 0], [0.022, 0.022, 1], TINTED)),
    };
  }

  wipe(): void {
    this.motions = new WeakMap();
  }

  clear(): void {
    for (const part of Object.values(this.parts)) part.clear();
  }

  /** `hand` is its walker's. */
  draw(dog: Pedestrian, hand: Vector3 | undefined, dtS: number): void {
    const { parts } = this;
    const { pose, phase, seconds } = this.advance(dog, dtS);
    const { color } = coat(scatter(dog.id) * 210);
    const [x, y, z] = dog.pos;
    trunk.makeRotationFromEuler(turn.set(pose.pitch, dog.yaw, pose.roll, "YXZ"));
    parts.body.add(
      trunk.setPosition(x, y + pose.height + (dog.depth === "swimming" ? AFLOAT : 0), z),
      color,
    );
    for (const side of [-1, 1]) {
      const swing = Math.sin(phase) * pose.stride * side;
      parts.leg.add(jointAt(side * 0.08, -0.06, 0.21, -pose.pitch - pose.fore - swing), color);
      parts.leg.add(jointAt(side * 0.08, -0.06, -0.23, -pose.pitch - pose.hind + swing), color);
    }
    parts.tail.add(jointAt(0, 0.08, -0.3, pose.tail, Math.sin(seconds * 12) * pose.wag), color);
    parts.head.add(
      jointAt(0, 0.05, 0.27, pose.nod, Math.sin(seconds * 2.2) * pose.wag * 0.5),
      color,
    );
    this.head.set(0, 0.18, 0.07).applyMatrix4(joint);
    if (hand) this.drawLead(collar.set(0, 0.06, -0.05).applyMatrix4(joint), hand);
  }

  private advance(dog: Pedestrian, dtS: number): Motion {
    const wanted = dogPoseOf(dog);
    const motion = this.motions.get(dog) ?? { pose: wanted, phase: 0, seconds: dog.id };
    this.motions.set(dog, motion);
    for (const key of Object.keys(wanted) as (keyof DogPose)[]) {
      motion.pose[key] += (wanted[key] - motion.pose[key]) * easing(12, dtS);
    }
    motion.phase += Math.min(groundSpeed(dog) * 8, 24) * dtS;
    motion.seconds += dtS;
    return motion;
  }

  private drawLead(start: Vector3, end: Vector3): void {
    const span = start.distanceTo(end);
    if (span > DROPPED_M) return;
    const sag = Math.max(LEAD_M - span, 0) * 0.2;
    from.copy(start);
    for (let piece = 1; piece <= LEAD_PIECES; piece++) {
      const share = piece / LEAD_PIECES;
      to.lerpVectors(start, end, share).y -= sag * 4 * share * (1 - share);
      this.parts.lead.add(rodPose(from, to, joint), LEAD);
      from.copy(to);
    }
  }
}

function jointAt(x: number, y: number, z: number, pitch: number, yaw = 0): Matrix4 {
  return joint
    .makeRotationFromEuler(turn.set(pitch, yaw, 0, "YXZ"))
    .setPosition(x, y, z)
    .premultiply(trunk);
}
