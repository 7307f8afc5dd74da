import type { Landmark } from "./landmarks";

/** These are shares of the minimap's radius: where its rim's letters stand, and a letter's width. */
const RIM = 78 / 88;
const GAP = 22 / 88;
const MOST_NUDGES = 8;

/** A landmark's letter, at the point of the world where the map is to show it. */
export interface Letter {
  landmark: Landmark;
  x: number;
  z: number;
}

/**
 * The letters of a map that reaches `range` from a point, nudged apart. The nearest of each sort stays
 * on the rim. One that finds no room is left out.
 */
export function lettersOf(
  landmarks: readonly Landmark[],
  from: { x: number; z: number },
  range: number,
): Letter[] {
  const [rim, gap] = [RIM * range, GAP * range];
  const away = ({ pos }: Landmark) => Math.hypot(pos[0] - from.x, pos[2] - from.z);
  const placed: Letter[] = [];
  for (const landmark of landmarks) {
    const isOff = away(landmark) > rim;
    const isNearer = (it: Landmark) => it.letter === landmark.letter && away(it) < away(landmark);
    if (isOff && landmarks.some(isNearer)) continue;
    let [x, z] = [landmark.pos[0] - from.x, landmark.pos[2] - from.z];
    for (let nudge = 0; nudge <= MOST_NUDGES; nudge++) {
      // Just beyond the rim, the map still draws it small.
      const reach = Math.hypot(x, z);
      if (isOff || reach > rim) [x, z] = [(x / reach) * rim * 1.001, (z / reach) * rim * 1.001];
      const other = placed.find((it) => Math.hypot(it.x - x, it.z - z) < gap * 0.95);
      if (!other) {
        placed.push({ landmark, x, z });
        break;
      }
      const way = Math.atan2(z - other.z, x - other.x);
      [x, z] = [other.x + Math.cos(way) * gap, other.z + Math.sin(way) * gap];
    }
  }
  for (const it of placed) [it.x, it.z] = [it.x + from.x, it.z + from.z];
  return placed;
}
