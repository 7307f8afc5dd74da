import { Matrix4, Vector3 } from "three";
import { swatches, type Swatch } from "../../shared/palette";
import { isLying, isPerson } from "../people/activity";
import { playerPose, rideOf } from "../poses";
import { shapeOf } from "../shapes";
import type { CityEntity, Entities, Marker } from "../types";

/** A marker, where it is to be drawn. */
export interface Waypoint {
  id: number;
  mark: Marker["mark"];
  swatch: Swatch;
  pos: Vector3;
  /** A place's or a gate's. */
  radius: number;
  /** How far above `pos` its pointer is. */
  height: number;
  /** Whether what it is on may have a tag, which the pointer must clear. */
  isTagged: boolean;
}

const palette = swatches("#ffc53d", "#4fe3ff", "#7dff8a", "#c9d2e0");
const SWATCHES: Record<Marker["mark"], Swatch> = {
  place: palette(0),
  gate: palette(0),
  actor: palette(1),
  item: palette(2),
  next_gate: palette(3),
};
const HEIGHTS: Partial<Record<CityEntity["kind"], number>> = { pickup: 1, camera: 0.5 };
const USUAL_HEIGHT = 2.05;
const pose = new Matrix4();

/** A marker follows what it is on while that is drawn, and is otherwise where the host last put it. */
export function waypointsOf(entities: Entities): Waypoint[] {
  const waypoints: Waypoint[] = [];
  for (const it of entities.values()) {
    if (it.kind !== "marker") continue;
    const { id, mark, radius } = it;
    const pos = new Vector3().fromArray(it.spot);
    let on = entities.get(it.on);
    if (on && isPerson(on) && on.stance === "seated") on = rideOf(on, entities);
    if (on && isPerson(on)) {
      if (playerPose(on, entities, pose)) pos.setFromMatrixPosition(pose);
    } else if (on && "pos" in on) pos.fromArray(on.pos);
    const isTagged = !!on && (isPerson(on) || on.kind === "vehicle");
    waypoints.push({ id, mark, swatch: SWATCHES[mark], pos, radius, height: topOf(on), isTagged });
  }
  return waypoints;
}

function topOf(entity: CityEntity | undefined): number {
  if (entity?.kind === "vehicle") {
    const { heights_m, ride_height_m } = shapeOf(entity);
    return heights_m[2] - ride_height_m + 0.3;
  }
  if (entity && isPerson(entity) && isLying(entity)) return 0.9;
  return (entity && HEIGHTS[entity.kind]) ?? USUAL_HEIGHT;
}
