import { Color, Euler, type Material, Matrix4, type Object3D, Vector3 } from "three";
import { Instances } from "../../render/instances";
import { attach } from "../../render/joints";
import type { Figure, Limbs } from "./figure";
import { Gait, type Motion } from "./gait";
import { BONES, personModel } from "./person-model";
import { hairColor, seatColor, skinColor } from "./palette";

type Part = keyof ReturnType<typeof personModel>;

export interface Outfit extends Record<"shirt" | "skin" | "hair", Color> {
  trousers?: Color;
  /** For one in shorts. */
  shins?: Color;
  /** For one in gloves and long sleeves. */
  forearms?: Color;
  shoes?: Color;
}

const JEANS = new Color("#34435f");

export function seatOutfit(seat: number): Outfit {
  return { shirt: seatColor(seat).color, skin: skinColor(seat).color, hair: hairColor(seat).color };
}

const [hips, limb] = [new Matrix4(), new Matrix4()];
const turn = new Euler();

/** Draws the people, with one draw call for each kind of body part. */
export class People {
  /** The middle of the head that was drawn last. */
  readonly head = new Vector3();
  /** Their right hand. Its +Z carries on from the forearm. */
  readonly hand = new Matrix4();
  /** The joints that their hat and their coat go by. */
  readonly neck = new Matrix4();
  readonly chest = new Matrix4();
  private readonly parts: Record<Part, Instances>;
  private readonly gaits = new WeakMap<object, Gait>();

  constructor(parent: Object3D, material?: Material) {
    const parts = Object.entries(personModel()).map(([name, shape]) => [
      name,
      new Instances(parent, shape, material),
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
    this.drawFigure(seatOutfit(player.seat), gait, feet);
  }

  /** Draws someone in any pose. */
  drawFigure(outfit: Outfit, figure: Figure, feet: Matrix4): void {
    const { parts, chest } = this;
    hips.makeRotationFromEuler(turn.set(figure.prone, figure.spin, figure.sway));
    parts.pelvis.add(
      hips.setPosition(0, figure.hipHeight, figure.hipAhead).premultiply(feet),
      outfit.trousers ?? JEANS,
    );
    parts.torso.add(attach(chest, hips, 0, 0, figure.lean, figure.twist), outfit.shirt);
    attach(limb, chest, 0, BONES.neckY, figure.nod, figure.glance);
    this.neck.copy(limb);
    this.head.set(0, 0.2, 0).applyMatrix4(limb);
    parts.head.add(limb, outfit.skin);
    parts.hair.add(limb, outfit.hair);
    this.drawLimbs(figure.left, 1, outfit);
    this.drawLimbs(figure.right, -1, outfit);
    attach(this.hand, limb, 0, -0.27, Math.PI / 2);
  }

  private drawLimbs(
    { hip, knee, splay, shoulder, elbow, spread }: Limbs,
    side: number,
    outfit: Outfit,
  ): void {
    const { parts, chest } = this;
    const { trousers = JEANS, shins = trousers, forearms = outfit.skin } = outfit;
    parts.thigh.add(attach(limb, hips, side * BONES.hipX, 0, -hip, 0, side * splay), trousers);
    parts.shin.add(attach(limb, limb, 0, -BONES.thigh, -knee), shins);
    parts.shoe.add(limb, outfit.shoes);
    attach(limb, chest, side * BONES.shoulderX, BONES.shoulderY, -shoulder, 0, side * spread);
    parts.upperArm.add(limb, outfit.shirt);
    parts.forearm.add(attach(limb, limb, 0, -BONES.upperArm, -elbow), forearms);
  }
}
