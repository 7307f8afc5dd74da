import type { Vector } from "@tickhost/sdk";
import type { Level, RoleSpawn, StationSort } from "../../../level/format";

/** A place that the minimap names by a letter. */
export interface Landmark {
  pos: Vector;
  letter: string;
  color: string;
}

const SIGNS: Partial<Record<StationSort | RoleSpawn["role"], Omit<Landmark, "pos">>> = {
  shop: { letter: "$", color: "#7ce8a0" },
  garage: { letter: "G", color: "#c9a8ff" },
  pump: { letter: "F", color: "#ffc53d" },
  hospital: { letter: "H", color: "#ff8d9c" },
  police: { letter: "P", color: "#8fc2ff" },
};
/** Pumps on one forecourt, or spawns at one door, are one place. */
const SAME_PLACE_M = 25;

export function landmarksOf({ stations = [], role_spawns = [] }: Level): Landmark[] {
  const found: Landmark[] = [];
  for (const site of [...stations, ...role_spawns]) {
    const [sign, { pos }] = [SIGNS["role" in site ? site.role : site.sort], site];
    const isSame = (it: Landmark) =>
      it.letter === sign?.letter &&
      Math.hypot(it.pos[0] - pos[0], it.pos[2] - pos[2]) < SAME_PLACE_M;
    if (sign && !found.some(isSame)) found.push({ pos, ...sign });
  }
  return found;
}
