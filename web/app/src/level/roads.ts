import { Vector3 } from "three";
import type { Point } from "../render/shapes";
import type { Batches } from "./batches";
import type { Road } from "./format";
import { type Arm, headingOf, type Junction, overlapOf, planStreets, type Street } from "./streets";

const ASPHALT = "#64666f";
const WHITE = "#ece9df";
const YELLOW = "#f0c54a";
const LIFT = { asphalt: 0.015, markings: 0.025 };
/** The longest and widest piece, so that paint follows uneven ground. */
const PIECE_SPAN = 3;
const DASH_PERIOD = 6;
const CROSSING_DEPTH = 2.6;
/** A narrower road has no markings. */
const MARKED_WIDTH = 5;

/** The height of the ground near a point of a road. */
export type Ground = (near: Vector3) => number;
type Layer = keyof typeof LIFT;
type Range = readonly [from: number, to: number];
type Paint = (layer: Layer, corners: Vector3[], color: string) => void;

/** Paints asphalt, lines and crossings. No line runs into a junction. */
export function drawRoads(batches: Batches, roads: Road[], ground: Ground): void {
  const paint: Paint = (layer, corners, color) => {
    const draped = corners.map((corner): Point => [
      corner.x,
      ground(corner) + LIFT[layer],
      corner.z,
    ]);
    // A pattern in world space hides the overlaps between streets.
    const pattern = corners.map(({ x, z }) => [x, z] as const);
    batches.near(layer, corners[0]!.x, corners[0]!.z).polygon(draped, color, pattern);
  };
  const { streets, junctions } = planStreets(roads);
  for (const junction of junctions) drawJunction(junction, paint);
  for (const street of streets) drawStreet(new Ribbon(street, paint), street);
}

/** Rounds off the gap that streets leave on the outside of a bend. */
function drawJunction({ pos, arms }: Junction, paint: Paint): void {
  if (arms.length < 2) return;
  const around = arms
    .map(({ heading, width }) => ({ yaw: Math.atan2(heading.x, heading.z), half: width / 2 }))
    .toSorted((a, b) => a.yaw - b.yaw);
  around.forEach((arm, index) => {
    const next = around[index + 1] ?? { ...around[0]!, yaw: around[0]!.yaw + 2 * Math.PI };
    const gap = next.yaw - arm.yaw - Math.PI;
    const steps = Math.ceil(gap / 0.25);
    const rim = (share: number) =>
      new Vector3()
        .setFromCylindricalCoords(
          arm.half + (next.half - arm.half) * share,
          arm.yaw + Math.PI / 2 + gap * share,
          0,
        )
        .add(pos);
    for (let step = 0; step < steps; step++) {
      paint("asphalt", [pos, rim(step / steps), rim((step + 1) / steps)], ASPHALT);
    }
  });
}

function drawStreet(ribbon: Ribbon, { width, start, end }: Street): void {
  const half = width / 2;
  ribbon.strip("asphalt", [0, ribbon.length], [-half, half], ASPHALT);
  if (width < MARKED_WIDTH) return;

  let [from, to] = [overlapOf(start), ribbon.length - overlapOf(end)];
  const hasCrossing = (arm: Arm) => arm.junction.arms.length > 2 && to - from > 5 * CROSSING_DEPTH;
  const [atStart, atEnd] = [hasCrossing(start), hasCrossing(end)];
  if (atStart) {
    drawCrossing(ribbon, from + 0.6, width);
    from += CROSSING_DEPTH + 1.6;
  }
  if (atEnd) {
    drawCrossing(ribbon, to - 0.6 - CROSSING_DEPTH, width);
    to -= CROSSING_DEPTH + 1.6;
  }
  if (to <= from) return;

  for (const edge of [0.4 - half, half - 0.4]) {
    ribbon.strip("markings", [from, to], [edge - 0.06, edge + 0.06], WHITE);
  }
  const dashes = Math.round((to - from) / DASH_PERIOD);
  const period = (to - from) / dashes;
  for (let dash = 0; dash < dashes; dash++) {
    const begin = from + (dash + 0.25) * period;
    ribbon.strip("markings", [begin, begin + period / 2], [-0.09, 0.09], YELLOW);
  }
}

function drawCrossing(ribbon: Ribbon, from: number, width: number): void {
  const bars = Math.floor((width - 0.6) / 1.1);
  for (let bar = 0; bar < bars; bar++) {
    const middle = (bar - (bars - 1) / 2) * 1.1;
    ribbon.strip("markings", [from, from + CROSSING_DEPTH], [middle - 0.28, middle + 0.28], WHITE);
  }
}

/** A street as a surface, measured along its centre line and across to its left. */
class Ribbon {
  private readonly joints: { pos: Vector3; left: Vector3; along: number }[];
  readonly length: number;

  constructor(
    { points }: Street,
    private readonly paint: Paint,
  ) {
    let along = 0;
    this.joints = points.map((pos, index) => {
      const [before = pos, after = pos] = [points[index - 1], points[index + 1]];
      const incoming = headingOf(before, pos);
      const heading = headingOf(pos, after).add(incoming).normalize();
      const mitre = 1 / (heading.dot(incoming) || 1);
      along += pos.distanceTo(before);
      return { pos, along, left: new Vector3(heading.z * mitre, 0, -heading.x * mitre) };
    });
    this.length = along;
  }

  strip(layer: Layer, [from, to]: Range, across: Range, color: string): void {
    this.joints.slice(1).forEach((ahead, index) => {
      const behind = this.joints[index]!;
      const at = (along: number, left: number) => {
        const share = (along - behind.along) / (ahead.along - behind.along);
        const offset = behind.left.clone().lerp(ahead.left, share);
        return behind.pos.clone().lerp(ahead.pos, share).addScaledVector(offset, left);
      };
      for (const [near, far] of pieces([Math.max(from, behind.along), Math.min(to, ahead.along)])) {
        for (const [right, left] of pieces(across)) {
          this.paint(
            layer,
            [at(near, right), at(far, right), at(far, left), at(near, left)],
            color,
          );
        }
      }
    });
  }
}

function pieces([from, to]: Range): Range[] {
  const count = Math.max(Math.ceil((to - from) / PIECE_SPAN), 0);
  const span = (to - from) / count;
  return Array.from({ length: count }, (_, piece) => [
    from + piece * span,
    from + (piece + 1) * span,
  ]);
}
