import { MathUtils } from "three";
import { groundSpeed } from "../poses";
import { shapeOf } from "../shapes";
import type { Player, Vehicle } from "../types";
import type { Posture } from "./postures";

/** A body that slides faster than this rolls. */
const ROLLING_M_S = 2.5;
const LYING: Partial<Record<Player["status"], Posture>> = {
  down: "down",
  knocked_out: "senseless",
  asleep: "curled",
  dead: "dead",
};

/** Whether they are off their feet, on the ground or on the way to it. */
export function isLying({ stance, status }: Player): boolean {
  return stance === "foot" && status in LYING;
}

/** The posture that shows what a person is doing. With none they walk, run, jump or swim. */
export function postureOf(player: Player, ride: Vehicle | undefined): Posture | undefined {
  const { stance, status, vel } = player;
  const isOut = status in LYING;
  switch (stance) {
    case "jacking":
      return "hauling";
    case "entering":
      return player.beat_ticks > 0 ? "opening" : undefined;
    case "bailing":
      return player.hostile || isOut ? "dragged" : "leaping";
    case "cover":
      if (isOut) return "huddled";
      return player.crouched ? "crouching" : "flattened";
    case "bench":
      return isOut ? "dozing" : "resting";
    case "ladder":
      // At the top one walks between the rungs and the landing.
      return vel[1] === 0 && groundSpeed(player) > 0.5 ? undefined : "climbing";
    default:
      return ride ? undefined : postureOnFoot(player);
  }
}

function postureOnFoot(player: Player): Posture | undefined {
  const lying = LYING[player.status];
  if (player.depth === "swimming") return lying && "floating";
  if (!lying) return player.status === "stunned" ? "reeling" : undefined;
  if (!player.grounded) return "tumbling";
  return groundSpeed(player) > ROLLING_M_S ? "rolling" : lying;
}

/** How a person sits in their seat. */
export function seatPostureOf({ place, status }: Player, ride: Vehicle): Posture {
  const isOut = status in LYING;
  if (shapeOf(ride).two_wheeler) return isOut ? "draped" : place ? "pillion" : "astride";
  return isOut ? "slumped" : place ? "riding" : "driving";
}

/** From 0 at a door to 1 inside. One folds up on the way in, so that the head clears the roof. */
export function seatedShare({ stance, pos: [x, , z] }: Player, ride: Vehicle): number {
  if (stance === "seated") return 1;
  if (stance === "approaching" || stance === "jacking") return 0;
  const { width_m, length_m } = shapeOf(ride);
  const outside = Math.max(Math.abs(x) - width_m / 2, Math.abs(z) - length_m / 2);
  return 1 - MathUtils.smoothstep(outside, -0.12, 0.5);
}
