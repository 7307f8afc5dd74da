import { MathUtils } from "three";
import { groundSpeed } from "../poses";
import { shapeOf } from "../shapes";
import type { CityEntity, Pedestrian, Player, Vehicle } from "../types";
import type { Posture } from "./postures";

export type Person = Player | Pedestrian;

export function isPerson(entity: CityEntity): entity is Person {
  return entity.kind === "player" || entity.kind === "pedestrian";
}

export function isDog(person: Person): person is Pedestrian & { role: "dog" } {
  return person.kind === "pedestrian" && person.role === "dog";
}

/** One who is behind a door is neither drawn nor hit. */
export function isIndoors(person: Person): boolean {
  return person.kind === "pedestrian" && person.mood === "indoors";
}

function hasSurrendered(person: Person): boolean {
  return person.kind === "pedestrian" && person.mood === "surrendered";
}

/** A body that slides faster than this rolls. */
const ROLLING_M_S = 2.5;
const LYING: Partial<Record<Person["status"], Posture>> = {
  down: "down",
  knocked_out: "senseless",
  asleep: "curled",
  dead: "dead",
};

/** Whether they are off their feet, on the ground or on the way to it. */
export function isLying({ stance, status }: Person): boolean {
  return stance === "foot" && status in LYING;
}

/** The posture that shows what a person is doing. With none they walk, run, jump or swim. */
export function postureOf(person: Person, ride: Vehicle | undefined): Posture | undefined {
  const { stance, status, vel } = person;
  const isOut = status in LYING;
  switch (stance) {
    case "jacking":
      return "hauling";
    case "entering":
      return person.beat_ticks > 0 ? "opening" : undefined;
    case "bailing":
      return person.hostile || isOut ? "dragged" : "leaping";
    case "cover":
      if (isOut) return "huddled";
      if (person.aims) return undefined;
      return person.crouched ? "crouching" : "flattened";
    case "working":
      return "working";
    case "bench":
      return isOut ? "dozing" : "resting";
    case "ladder":
      // At the top one walks between the rungs and the landing.
      return vel[1] === 0 && groundSpeed(person) > 0.5 ? undefined : "climbing";
    default:
      return ride ? undefined : postureOnFoot(person);
  }
}

function postureOnFoot(person: Person): Posture | undefined {
  const lying = LYING[person.status];
  if (person.depth === "swimming") return lying && "floating";
  if (person.status === "stunned") return "reeling";
  if (!lying) return hasSurrendered(person) ? "kneeling" : undefined;
  if (!person.grounded) return "tumbling";
  return groundSpeed(person) > ROLLING_M_S ? "rolling" : lying;
}

/** How a person sits in their seat. */
export function seatPostureOf({ place, status }: Person, ride: Vehicle): Posture {
  const isOut = status in LYING;
  if (shapeOf(ride).two_wheeler) return isOut ? "draped" : place ? "pillion" : "astride";
  return isOut ? "slumped" : place ? "riding" : "driving";
}

/** From 0 at a door to 1 inside. One folds up on the way in, so that the head clears the roof. */
export function seatedShare({ stance, pos: [x, , z] }: Person, ride: Vehicle): number {
  if (stance === "seated") return 1;
  if (stance === "approaching" || stance === "jacking") return 0;
  const { width_m, length_m } = shapeOf(ride);
  const outside = Math.max(Math.abs(x) - width_m / 2, Math.abs(z) - length_m / 2);
  return 1 - MathUtils.smoothstep(outside, -0.12, 0.5);
}
