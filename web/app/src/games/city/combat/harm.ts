import type { Vector } from "@tickhost/sdk";
import { Matrix4, Vector3 } from "three";
import { turnBetween } from "../../../math";
import { happeningOf, shotOf } from "../happenings";
import { playerPose } from "../poses";
import type { CityEvent, Entities, Player } from "../types";

const FADES_S = 1.5;
/** The news of a wound and the event that caused it come this far apart at most, in either order. */
const RECENT_S = 0.6;
const [pose, place] = [new Matrix4(), new Vector3()];

/** How freshly the player has been hurt, from 0 to 1, and from how far clockwise of ahead. */
export interface HarmSign {
  strength: number;
  bearing: number | undefined;
}

/** Matches the player's loss of health to the shot or the blast that caused it. */
export class Harm {
  private causes: { by: number; pos: Vector; reach: number; atS: number }[] = [];
  private last: Pick<Player, "id" | "health"> | undefined;
  private from: Vector | undefined;
  private clockS = 0;
  private hurtS = -Infinity;

  /** `by` is the event's entity. */
  notice(event: CityEvent, by: number): void {
    const [shot, blast, atS] = [shotOf(event), happeningOf(event), this.clockS];
    if (shot) this.causes.push({ by, pos: shot.from, reach: 0, atS });
    if (blast?.name !== "blast") return;
    this.causes.push({ by: -1, pos: blast.pos, reach: (event.blast?.radius ?? 0) + 2, atS });
  }

  wipe(): void {
    [this.causes, this.last, this.hurtS] = [[], undefined, -Infinity];
  }

  /** Call each frame. A fall or a fire has no bearing. */
  follow(self: Player | undefined, entities: Entities, cameraYaw: number, dtS: number): HarmSign {
    this.clockS += dtS;
    if (self?.id !== this.last?.id) this.hurtS = -Infinity;
    else if (self && this.last && self.health < this.last.health) {
      [this.hurtS, this.from] = [this.clockS, undefined];
    }
    this.last = self && { id: self.id, health: self.health };
    const sinceS = this.clockS - this.hurtS;
    const sign: HarmSign = { strength: Math.max(1 - sinceS / FADES_S, 0), bearing: undefined };
    if (self && sign.strength > 0 && playerPose(self, entities, pose)) {
      const { x, z } = place.setFromMatrixPosition(pose);
      const cause = this.causes.findLast(
        ({ by, pos, reach }) =>
          (by === self.blame && by !== self.id) || Math.hypot(pos[0] - x, pos[2] - z) < reach,
      );
      if (sinceS < RECENT_S) this.from = cause?.pos ?? this.from;
      const { from } = this;
      sign.bearing = from && -turnBetween(cameraYaw, Math.atan2(from[0] - x, from[2] - z));
    }
    this.causes = this.causes.filter(({ atS }) => this.clockS - atS < RECENT_S);
    return sign;
  }
}
