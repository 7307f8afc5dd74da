import { MathUtils } from "three";
import type { Motion } from "../shared/gait";
import { groundSpeed } from "./poses";
import type { Player } from "./types";

/** How to animate a player. */
export function motionOf(player: Player): Motion {
  const onFoot = player.ride === 0;
  return {
    speed: onFoot ? groundSpeed(player) : 0,
    airborne: onFoot && !player.grounded,
    sitting: sittingShare(player),
  };
}

/** Someone at a door folds up as they near the seat, so that their head clears the roof. */
function sittingShare({ ride, stance, pos }: Player): number {
  if (ride === 0) return 0;
  return stance === "seated" ? 1 : 1 - MathUtils.smoothstep(Math.abs(pos[0]), 0.75, 1.4);
}
