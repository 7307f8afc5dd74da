import { groundSpeed } from "../poses";
import type { Pedestrian } from "../types";

/** A dog's pose, in metres and radians. Its legs swing from straight down, forwards. */
export interface DogPose {
  /** Of the middle of its body. */
  height: number;
  /** Its nose goes down with `pitch` and with `nod`. */
  pitch: number;
  roll: number;
  nod: number;
  fore: number;
  hind: number;
  /** How far its legs swing as it goes, and its tail from side to side. */
  stride: number;
  wag: number;
  tail: number;
}

const STANDING: DogPose = {
  height: 0.44,
  pitch: 0,
  roll: 0,
  nod: 0,
  fore: 0,
  hind: 0,
  stride: 0,
  wag: 0.4,
  tail: 0.8,
};

export function dogPoseOf(dog: Pedestrian): DogPose {
  const standing = { ...STANDING, stride: Math.min(groundSpeed(dog) * 0.4, 0.9) };
  if (dog.status !== "awake" && dog.status !== "stunned") {
    return { ...STANDING, height: 0.12, roll: Math.PI / 2, fore: 0.3, hind: -0.3, wag: 0, tail: 0 };
  }
  if (!dog.grounded && dog.depth !== "swimming") {
    const pitch = dog.vel[1] > 0 ? -0.4 : 0.25;
    return { ...STANDING, pitch, fore: 1.2, hind: -1.1, wag: 0, tail: 0.2 };
  }
  switch (dog.mood) {
    case "sniffing":
      return { ...standing, height: 0.41, pitch: 0.22, nod: 1.15, fore: 0.45, tail: 1.1, wag: 0.7 };
    case "sitting":
      return { ...STANDING, height: 0.31, pitch: -0.7, nod: 0.6, hind: 1.45, tail: 0.8 };
    case "fleeing":
      return { ...standing, nod: 0.4, tail: -0.9, wag: 0 };
    default:
      return standing;
  }
}
