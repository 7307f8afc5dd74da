import { Vector3 } from "three";
import type { Road } from "./format";

/** A point where roads end or meet. */
export interface Junction {
  pos: Vector3;
  arms: Arm[];
}

/** One end of a street, seen from its junction. */
export interface Arm {
  junction: Junction;
  /** Level, of length 1, and away from the junction. */
  heading: Vector3;
  width: number;
}

/** A stretch of road from one junction to the next. */
export interface Street {
  points: Vector3[];
  width: number;
  /** Whether traffic goes only from its start to its end. */
  oneWay: boolean;
  start: Arm;
  end: Arm;
}

/** A bend sharper than this cosine is drawn as a junction, since its mitre would be a spike. */
const SHARP_BEND = 0.8;

const keyOf = (point: Vector3) =>
  point
    .toArray()
    .map((part) => Math.round(part * 20))
    .join();

export function headingOf(from: Vector3, to: Vector3): Vector3 {
  return to.clone().sub(from).setY(0).normalize();
}

/** Cuts roads wherever they share a point or bend sharply. */
export function planStreets(roads: Road[]): { streets: Street[]; junctions: Junction[] } {
  const lines = roads.map(({ points, width, one_way = false }) => ({
    width,
    oneWay: one_way,
    points: points
      .map((point) => new Vector3(...point))
      .filter((point, index, all) => index === 0 || keyOf(point) !== keyOf(all[index - 1]!)),
  }));
  const uses = new Map<string, number>();
  for (const key of lines.flatMap(({ points }) => points.map(keyOf))) {
    uses.set(key, (uses.get(key) ?? 0) + 1);
  }

  const junctions = new Map<string, Junction>();
  const addArm = (pos: Vector3, towards: Vector3, width: number): Arm => {
    const junction = junctions.get(keyOf(pos)) ?? { pos, arms: [] };
    junctions.set(keyOf(pos), junction);
    const arm = { junction, heading: headingOf(pos, towards), width };
    junction.arms.push(arm);
    return arm;
  };

  const streets: Street[] = [];
  for (const { points, width, oneWay } of lines) {
    let first = 0;
    for (let last = 1; last < points.length; last++) {
      const [before, here, after] = [points[last - 1]!, points[last]!, points[last + 1]];
      const gentle = after && headingOf(before, here).dot(headingOf(here, after)) > SHARP_BEND;
      if (gentle && uses.get(keyOf(here)) === 1) continue;
      streets.push({
        points: points.slice(first, last + 1),
        width,
        oneWay,
        start: addArm(points[first]!, points[first + 1]!, width),
        end: addArm(here, before, width),
      });
      first = last;
    }
  }
  return { streets, junctions: [...junctions.values()] };
}

/** How far along an arm the other streets of its junction overlap it. */
export function overlapOf(arm: Arm): number {
  let overlap = 0;
  for (const other of arm.junction.arms) {
    if (other === arm) continue;
    const cos = arm.heading.dot(other.heading);
    if (cos < -0.95) continue;
    const sin = Math.max(Math.sqrt(Math.max(1 - cos * cos, 0)), 0.3);
    overlap = Math.max(overlap, (other.width + arm.width * cos) / 2 / sin);
  }
  return overlap;
}
