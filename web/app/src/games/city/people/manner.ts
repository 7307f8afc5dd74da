import { easing, scatter } from "../../../math";
import { blendFigure, type Figure, type Limbs } from "../../shared/figure";
import { groundSpeed } from "../poses";
import type { Pedestrian } from "../types";

const { sin } = Math;
const STILL_M_S = 0.3;

function arm(side: Limbs, shoulder: number, elbow: number, spread: number): void {
  Object.assign(side, { shoulder, elbow, spread });
}

/** Each changes the upper body of one who stands, walks or runs. */
const MANNERS = {
  panic(body, seconds) {
    arm(body.left, 2.6 + sin(seconds * 13) * 0.3, 0.7, 0.35);
    arm(body.right, 2.6 - sin(seconds * 13) * 0.3, 0.7, 0.35);
    body.glance = sin(seconds * 2.5) ** 3 * 1.1;
  },
  peering(body) {
    arm(body.left, 1.85, 1.5, -0.5);
    body.lean += 0.18;
    body.nod -= 0.15;
  },
  searching(body, seconds) {
    body.lean += 0.15;
    body.twist += sin(seconds * 1.8) * 0.25;
    body.glance = sin(seconds * 1.8) * 0.6;
  },
  charging(body) {
    body.lean += 0.15;
    body.nod -= 0.12;
  },
  grabbing(body, seconds) {
    for (const side of [body.left, body.right])
      arm(side, 1.3 + sin(seconds * 7) * 0.08, 0.35, -0.15);
    body.lean += 0.25;
  },
  lookingBothWays(body, seconds) {
    body.glance = Math.tanh(sin(seconds * 1.6) * 3) * 0.9;
  },
  armsFolded(body, seconds) {
    for (const side of [body.left, body.right]) arm(side, 0.45, 1.5, -0.45);
    body.glance = sin(seconds * 0.5) * 0.5;
  },
  atEase(body) {
    for (const side of [body.left, body.right]) {
      arm(side, -0.4, 0.5, -0.15);
      side.splay = 0.1;
    }
  },
  jogging(body) {
    body.left.elbow = body.right.elbow = 1.6;
  },
} satisfies Record<string, (body: Figure, seconds: number) => void>;

type Name = keyof typeof MANNERS;

const BY_MOOD: Partial<Record<Pedestrian["mood"], Name>> = {
  fleeing: "panic",
  suspicious: "peering",
  searching: "searching",
  chasing: "charging",
  arresting: "grabbing",
  waiting: "lookingBothWays",
};
const AT_REST: Partial<Record<Pedestrian["role"], Name>> = {
  shopkeeper: "armsFolded",
  guard: "atEase",
  officer: "atEase",
};

/** What shows a pedestrian's mood, or else their role. */
export function mannerOf(person: Pedestrian): Name | undefined {
  if (person.status !== "awake" || person.depth === "swimming") return undefined;
  if (BY_MOOD[person.mood]) return BY_MOOD[person.mood];
  if (person.role === "jogger") return "jogging";
  return groundSpeed(person) < STILL_M_S && !person.hand ? AT_REST[person.role] : undefined;
}

/** Eases one pedestrian from manner to manner. */
export class Manner {
  private shown: Name | undefined;
  private share = 0;
  private seconds: number | undefined;

  pose(body: Figure, person: Pedestrian, dtS: number): void {
    const wanted = mannerOf(person);
    // A paused replay has no time in which to ease into the first.
    if (this.seconds === undefined) [this.shown, this.share] = [wanted, 1];
    this.seconds = (this.seconds ?? scatter(person.id) * 20) + dtS;
    if (!this.shown || this.share < 0.05)
      [this.shown, this.share] = [wanted, wanted === this.shown ? this.share : 0];
    this.share += (Number(wanted === this.shown) - this.share) * easing(12, dtS);
    if (!this.shown) return;
    const posed = { ...body, left: { ...body.left }, right: { ...body.right } };
    MANNERS[this.shown](posed, this.seconds);
    blendFigure(body, posed, this.share);
  }
}
