import { Matrix4, type Object3D } from "three";
import { Instances } from "../../render/instances";
import { attach } from "../../render/joints";
import { Gait, type Limbs, type Motion } from "./gait";
import { BONES, personModel } from "./person-model";
import { hairColor, seatColor, skinColor } from "./palette";

type Part = keyof ReturnType<typeof personModel>;

const [hips, chest, limb] = [new Matrix4(), new Matrix4(), new Matrix4()];

/** Draws the people, with one draw call for each kind of body part. */
export class People {
  private readonly parts: Record<Part, Instances>;
  private readonly gaits = new WeakMap<object, Gait>();

  constructor(parent: Object3D) {
    const parts = Object.entries(personModel()).map(([name, shape]) => [
      name,
      new Instances(parent, shape),
    ]);
    this.parts = Object.fromEntries(parts);
  }

  clear(): void {
    for (const part of Object.values(this.parts)) part.clear();
  }

  /** `player` must be the same object from frame to frame. */
  draw(player: { seat: number }, motion: Motion, feet: Matrix4, dtS: number): void {
    const gait = this.gaits.get(player) ?? new Gait();
    this.gaits.set(player, gait);
    gait.advance(motion, dtS);

    const { parts } = this;
    const { seat } = player;
    parts.pelvis.add(attach(hips, feet, 0, gait.hipHeight, gait.prone));
    parts.torso.add(attach(chest, hips, 0, 0, gait.lean, gait.twist), seatColor(seat).color);
    attach(limb, chest, 0, BONES.neckY, -(gait.lean + gait.prone) * 0.7, -gait.twist);
    parts.head.add(limb, skinColor(seat).color);
    parts.hair.add(limb, hairColor(seat).color);
    this.drawLimbs(gait.left, 1, seat);
    this.drawLimbs(gait.right, -1, seat);
  }

  private drawLimbs(
    { hip, knee, shoulder, elbow, spread }: Limbs,
    side: number,
    seat: number,
  ): void {
    const { parts } = this;
    parts.thigh.add(attach(limb, hips, side * BONES.hipX, 0, -hip));
    parts.shin.add(attach(limb, limb, 0, -BONES.thigh, -knee));
    attach(limb, chest, side * BONES.shoulderX, BONES.shoulderY, -shoulder, 0, side * spread);
    parts.upperArm.add(limb, seatColor(seat).color);
    parts.forearm.add(attach(limb, limb, 0, -BONES.upperArm, -elbow), skinColor(seat).color);
  }
}
