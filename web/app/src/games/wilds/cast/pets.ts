import { Color, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { easing, scatter } from "../../../math";
import { seatColor } from "../../shared/palette";
import type { Land } from "../land/land";
import type { Chassis, Pet } from "../types";
import { Crawler } from "./crawler";
import type { Rig, Stance } from "./rig";
import { Rover } from "./rover";
import { Walker } from "./walker";

const NEAR = 55;
/** A pet that is higher over the ground is on a causeway or a rock, or in the air. */
const ON_GROUND = 0.35;
/** Legs that kept up with a faster pet would be a blur. */
const FASTEST_LEGS = 6;
const MOODS: Record<Pet["pace"], Color> = {
  rest: new Color("#8dffb0"),
  follow: new Color("#6fe6ff"),
  sprint: new Color("#ffc53d"),
};

const UP = new Vector3(0, 1, 0);
const UNIT = new Vector3(1, 1, 1);
const [place, normal] = [new Vector3(), new Vector3()];
const [tilt, heading] = [new Quaternion(), new Quaternion()];

interface Animation extends Stance {
  up: Vector3;
}

/** Draws the pets. */
export class Pets {
  private readonly rigs: Record<Chassis, Rig>;
  private readonly animations = new WeakMap<Pet, Animation>();

  constructor(
    parent: Object3D,
    private readonly land: Land,
  ) {
    this.rigs = {
      walker: new Walker(parent),
      rover: new Rover(parent),
      crawler: new Crawler(parent),
    };
  }

  clear(): void {
    for (const rig of Object.values(this.rigs)) rig.clear();
  }

  /** `distance` is from the camera. */
  draw(pet: Pet, distance: number, dtS: number): void {
    // Another release's recording may have a chassis that this page does not know.
    const rig = this.rigs[pet.chassis] ?? this.rigs.walker;
    const animation = this.animations.get(pet) ?? startAnimation(pet);
    this.animations.set(pet, animation);
    animation.near = distance < NEAR;
    advance(animation, pet, dtS);

    const [x, y, z] = pet.pos;
    const hugs = animation.near && y - this.land.heightAt(x, z, normal) < ON_GROUND;
    normal.lerp(UP, hugs ? 1 - rig.hug : 1);
    tilt.setFromUnitVectors(UP, animation.up.lerp(normal, easing(10, dtS)).normalize());
    tilt.multiply(heading.setFromAxisAngle(UP, pet.yaw));
    animation.feet.compose(place.set(x, y, z), tilt, UNIT);
    rig.draw(animation);
  }
}

function startAnimation({ id }: Pet): Animation {
  return {
    feet: new Matrix4(),
    up: UP.clone(),
    travelled: scatter(id) * 10,
    stride: 0,
    hurry: 0,
    clock: scatter(id, 1) * 100,
    glance: 0,
    paint: new Color(),
    mood: MOODS.rest.clone(),
    near: true,
  };
}

function advance(stance: Stance, { id, owner, pace, vel }: Pet, dtS: number): void {
  const speed = Math.hypot(vel[0], vel[2]);
  const ease = easing(8, dtS);
  stance.clock += dtS;
  stance.travelled += Math.min(speed, FASTEST_LEGS) * dtS;
  stance.stride += (Math.min(speed / 1.5, 1) - stance.stride) * ease;
  stance.hurry += (Number(pace === "sprint") - stance.hurry) * ease;
  const whim = (scatter(id % 997, Math.floor(stance.clock / 1.7)) - 0.5) * 1.6;
  stance.glance += (whim * (1 - stance.stride) - stance.glance) * ease;
  stance.paint.copy(seatColor(owner).color);
  stance.mood.lerp(MOODS[pace] ?? MOODS.follow, ease);
}
