import { Matrix4, Vector3 } from "three";
import { easing } from "../../math";
import type { Subject } from "../../render/chase-camera";
import type { Minimap } from "../../ui/minimap";
import type { NameTags } from "../../ui/name-tags";
import { seatColor } from "../shared/palette";
import { alarmOf } from "./clock";
import { markedName } from "./hud/standing";
import type { Guidance } from "./missions/missions";
import { paintColor } from "./palette";
import { isLying } from "./people/activity";
import { playerPose, rideOf, yawOf } from "./poses";
import { enemyColor } from "./security/sentries";
import { shapeOf } from "./shapes";
import type { Landmark } from "./town/landmarks";
import { lettersOf } from "./town/map-letters";
import type { Entities, Player } from "./types";

const WALKING_MAP_RANGE = 70;
/** Not the seat's colour, which can be close to an enemy's. */
const OWN_COLOR = "#141c2b";
const ALARM_COLOR = "#ff3b30";
const pose = new Matrix4();
const point = new Vector3();

/** Shows where the others are: on the minimap, and by the names over their heads. */
export class Markers {
  private mapRange = WALKING_MAP_RANGE;

  constructor(
    private readonly map: Minimap,
    private readonly tags: NameTags,
    private readonly names: ReadonlyMap<number, string>,
    private readonly landmarks: readonly Landmark[],
  ) {}

  /** With no `self`, the subject is a free camera. */
  draw(
    entities: Entities,
    self: Player | undefined,
    subject: Subject,
    cameraYaw: number,
    dtS: number,
    { waypoints, sides }: Guidance,
  ): void {
    const { map, tags } = this;
    this.mapRange += (WALKING_MAP_RANGE + subject.rideSpeed * 2 - this.mapRange) * easing(1, dtS);
    map.begin(subject.pivot.x, subject.pivot.z, cameraYaw, this.mapRange);
    for (const entity of entities.values()) {
      if (entity.kind !== "vehicle") continue;
      map.markVehicle(entity.pos[0], entity.pos[2], yawOf(entity), paintColor(entity.paint).css);
    }
    for (const { landmark, x, z } of lettersOf(this.landmarks, subject.pivot, this.mapRange)) {
      map.markPlace(x, z, landmark.letter, landmark.color, true);
    }
    this.markDangers(entities);
    for (const entity of entities.values()) {
      if (entity.kind !== "player" || entity === self || !playerPose(entity, entities, pose))
        continue;
      const { css } = sides.get(entity.seat) ?? seatColor(entity.seat);
      point.setFromMatrixPosition(pose).y += tagHeight(entity, entities);
      map.markPlayer(point.x, point.z, css);
      const name = this.names.get(entity.seat) ?? `Player ${entity.seat + 1}`;
      tags.place(entity.id, markedName(name, entity, self), css, point);
    }
    for (const { pos, swatch } of waypoints.toReversed()) map.markGoal(pos.x, pos.z, swatch.css);
    map.markSelf(subject.yaw, OWN_COLOR);
    tags.sweep();
  }

  private markDangers(entities: Entities): void {
    const alarm = alarmOf(entities);
    if (alarm) this.map.markPlace(alarm[0], alarm[2], "!", ALARM_COLOR, true);
    for (const it of entities.values()) {
      if (it.kind !== "pedestrian") continue;
      const color = enemyColor(it);
      if (!color || !playerPose(it, entities, pose)) continue;
      const { x, z } = point.setFromMatrixPosition(pose);
      this.map.markEnemy(x, z, Math.atan2(pose.elements[8]!, pose.elements[10]!), color);
    }
  }
}

/** Above a player's feet. It clears the roof over a seat. */
function tagHeight(player: Player, entities: Entities): number {
  const ride = rideOf(player, entities);
  if (!ride || player.stance !== "seated") return isLying(player) ? 0.9 : 2.05;
  const { heights_m, floor_m, two_wheeler } = shapeOf(ride);
  return two_wheeler ? 1.75 : heights_m[2] - floor_m + 0.3;
}
