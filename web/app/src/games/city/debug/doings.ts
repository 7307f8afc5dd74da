import type { Names } from "../items/names";
import type { CityEntity, Entities, Pedestrian, SecurityCamera } from "../types";

const FOLLOWED: Pedestrian["role"][] = ["chaser", "officer", "guard", "civilian", "driver"];

/** Whether the overlay says what it is doing. */
export function hasMind(it: CityEntity): it is Pedestrian | SecurityCamera {
  return it.kind === "camera" || (it.kind === "pedestrian" && FOLLOWED.includes(it.role));
}

/** Such as `Guard: searching, 5/8, after Ada`. */
export function doingOf(it: Pedestrian | SecurityCamera, entities: Entities, names: Names): string {
  const quarry = names.of(entities.get(it.kind === "camera" ? it.sees : it.link));
  const parts =
    it.kind === "camera"
      ? [it.lens, quarry && `sees ${quarry}`]
      : it.status === "awake"
        ? [it.mood, it.suspicion > 0 && `${it.suspicion}/8`, quarry && `after ${quarry}`]
        : [it.status.replace("_", " ")];
  return `${names.of(it)}: ${parts.filter(Boolean).join(", ")}`;
}

/** Where they are making for. One with no goal is sent as making for the origin. */
export function goalOf(it: Pedestrian | SecurityCamera): Pedestrian["goal"] | undefined {
  const hasGoal = it.kind === "pedestrian" && it.status === "awake" && it.goal.some(Boolean);
  return hasGoal ? it.goal : undefined;
}
