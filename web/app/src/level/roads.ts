import type { Vector } from "@tickhost/sdk";
import { Line3, Vector3 } from "three";
import type { Point } from "../render/shapes";
import type { Batches } from "./batches";
import type { Road } from "./format";
import { type Paint, Ribbon } from "./ribbon";
import { type Arm, type Junction, overlapOf, planStreets, type Street } from "./streets";

const ASPHALT = "#64666f";
const WHITE = "#ece9df";
const YELLOW = "#f0c54a";
const LIFT = { asphalt: 0.015, markings: 0.025 };
const DASH_PERIOD = 6;
const ARROW_PERIOD = 24;
const CROSSING_DEPTH = 2.6;
const BAR_HALF = 0.28;
/** From the middle of a dash or an arrow to a crossing or a stop line. */
const CLEARANCE = 3.2;
/** A narrower road has no markings. */
const MARKED_WIDTH = 5;

/** The height of the ground near a point of a road. */
export type Ground = (near: Vector3) => number;

/** A line across a road. */
export interface Line {
  from: Vector;
  to: Vector;
}

/** Where a room's traffic stops, and where its people cross. */
export interface Markings {
  stops: Line[];
  crossings: Line[];
}

/** Paints asphalt, lines and arrows. With no `markings`, each junction's streets get crossings. */
export function drawRoads(
  batches: Batches,
  roads: Road[],
  ground: Ground,
  markings?: Markings,
): void {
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
  const taken = markings && drawMarkings(markings, paint);
  for (const street of streets) drawStreet(new Ribbon(street.points, paint), street, taken);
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

/** No line runs into a junction. `taken` is where a room's own markings are. */
function drawStreet(ribbon: Ribbon, { width, oneWay, start, end }: Street, taken?: Line3[]): void {
  const half = width / 2;
  ribbon.strip("asphalt", [0, ribbon.length], [-half, half], ASPHALT);
  const isMarked = width >= MARKED_WIDTH;

  let [from, to] = [overlapOf(start), ribbon.length - overlapOf(end)];
  const hasCrossing = (arm: Arm) => arm.junction.arms.length > 2 && to - from > 5 * CROSSING_DEPTH;
  const [atStart, atEnd] = [hasCrossing(start), hasCrossing(end)];
  if (isMarked && !taken) {
    if (atStart) drawCrossing(ribbon, from + 0.6, width);
    if (atEnd) drawCrossing(ribbon, to - 0.6 - CROSSING_DEPTH, width);
  }
  if (atStart) from += CROSSING_DEPTH + 1.6;
  if (atEnd) to -= CROSSING_DEPTH + 1.6;
  if (to <= from) return;

  for (const edge of isMarked ? [0.4 - half, half - 0.4] : []) {
    ribbon.strip("markings", [from, to], [edge - 0.06, edge + 0.06], WHITE);
  }
  if (!isMarked && !oneWay) return;
  const count = Math.round((to - from) / (oneWay ? ARROW_PERIOD : DASH_PERIOD));
  const period = (to - from) / count;
  for (let index = 0; index < count; index++) {
    const middle = from + (index + 0.5) * period;
    if (taken && !isClear(ribbon.at(middle, 0), taken)) continue;
    if (oneWay) drawArrow(ribbon, middle);
    else
      ribbon.strip("markings", [middle - period / 4, middle + period / 4], [-0.09, 0.09], YELLOW);
  }
}

function isClear(point: Vector3, taken: Line3[]): boolean {
  const near = new Vector3();
  return taken.every(
    (line) => line.closestPointToPoint(point, true, near).distanceTo(point) > CLEARANCE,
  );
}

/** How far each bar of a crossing is from the middle of the road. */
function zebraBars(width: number): number[] {
  const length = Math.floor((width - 0.6) / 1.1);
  return Array.from({ length }, (_, bar) => (bar - (length - 1) / 2) * 1.1);
}

function drawCrossing(ribbon: Ribbon, from: number, width: number): void {
  for (const bar of zebraBars(width)) {
    ribbon.strip(
      "markings",
      [from, from + CROSSING_DEPTH],
      [bar - BAR_HALF, bar + BAR_HALF],
      WHITE,
    );
  }
}

/** In the middle of the street, pointing to its end. */
function drawArrow(ribbon: Ribbon, middle: number): void {
  const [tail, neck, tip] = [middle - 1.8, middle + 0.3, middle + 1.8];
  ribbon.strip("markings", [tail, neck], [-0.14, 0.14], WHITE);
  ribbon.mark(
    [
      [neck, -0.55],
      [tip, 0],
      [neck, 0.55],
    ],
    WHITE,
  );
}

/** Paints a room's stop lines and crossings, and gives the places that other paint must keep off. */
function drawMarkings({ stops, crossings }: Markings, paint: Paint): Line3[] {
  const [bars, zebras] = [segmentsOf(stops), segmentsOf(crossings)];
  for (const { start, end } of bars) {
    const ribbon = new Ribbon([start, end], paint);
    ribbon.strip("markings", [0.15, ribbon.length - 0.15], [-0.22, 0.22], WHITE);
  }
  for (const { start, end } of zebras) {
    const ribbon = new Ribbon([start, end], paint);
    for (const bar of zebraBars(ribbon.length)) {
      const middle = ribbon.length / 2 + bar;
      const depth = [-CROSSING_DEPTH / 2, CROSSING_DEPTH / 2] as const;
      ribbon.strip("markings", [middle - BAR_HALF, middle + BAR_HALF], depth, WHITE);
    }
  }
  return [...bars, ...zebras];
}

function segmentsOf(lines: Line[]): Line3[] {
  return lines
    .map(({ from, to }) => new Line3(new Vector3(...from), new Vector3(...to)))
    .filter((line) => line.distance() > 0.1);
}
