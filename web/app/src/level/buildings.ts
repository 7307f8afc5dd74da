import { cycle, scatter } from "../math";
import { type Point, shade, type Shapes } from "../render/shapes";
import type { Faces } from "./block-shape";
import type { Site } from "./site";

const BAY_WIDTH = 3;
const STOREY_HEIGHT = 3.3;
const BUILDING_COLORS = ["#e3c9a3", "#d08a68", "#a9bccb", "#e9dfcd", "#bf7060", "#9dbba8"];
const HOUSE_COLORS = ["#f4e6c8", "#f0c9a4", "#cfe0e6", "#f2d5d0", "#dbe5c4"];
const ROOF_COLORS = ["#b9553d", "#9a4a3a", "#5b6678", "#c46f45"];
const DOOR_COLORS = ["#2f5d8a", "#a8362f", "#35684d", "#6b4a32"];
const TRIM = "#f5f0e4";
/** Of a house's windows, at night. */
const LIT_SHARE = 0.45;

const storeysIn = (height: number) => Math.max(Math.round(height / STOREY_HEIGHT), 1);

/** The facade's pattern points for a wall, anticlockwise from its left foot. `luck` is 0 to 1. */
export function facadePattern(width: number, height: number, luck: number): [number, number][] {
  // Starting at another bay lights other windows.
  const left = Math.floor(luck * 64);
  const [right, storeys] = [left + Math.round(width / BAY_WIDTH), storeysIn(height)];
  return [
    [left, 0],
    [right, 0],
    [right, storeys],
    [left, storeys],
  ];
}

export function drawBuilding({ size, color, luck, on }: Site, { top, bottom, walls }: Faces): void {
  const [width, height, depth] = size;
  const wallColor = color ?? cycle(BUILDING_COLORS, luck * 100);
  const storeys = storeysIn(height);
  walls.forEach((wall, side) =>
    on("facade").polygon(
      wall,
      wallColor,
      facadePattern(side % 2 ? depth : width, height, scatter(luck, side)),
    ),
  );

  const plain = on("plain").polygon(top, "#8d8c90").polygon(bottom, wallColor);
  const trim = shade(wallColor, 1).lerp(shade(TRIM, 1), 0.55);
  const roof = height / 2;
  for (const side of [-1, 1]) {
    plain.box([0, roof - 0.05, (side * depth) / 2], [width + 0.5, 0.5, 0.5], trim);
    plain.box([(side * width) / 2, roof - 0.05, 0], [0.5, 0.5, Math.max(depth - 0.5, 0)], trim);
  }
  if (storeys === 1) return;
  plain.box([0, height / storeys - roof, 0], [width + 0.3, 0.22, depth + 0.3], trim);
  const plant: Point = [
    (luck - 0.5) * width * 0.4,
    roof + 0.7,
    (scatter(luck) - 0.5) * depth * 0.4,
  ];
  plain.box(plant, [width * 0.22, 1.4, depth * 0.2], "#b5b7bc");
}

export function drawHouse(site: Site, { bottom, walls }: Faces): void {
  const { size, color, luck, on } = site;
  const shapes = on("plain");
  const wallColor = color ?? cycle(HOUSE_COLORS, luck * 100);
  for (const face of [bottom, ...walls]) shapes.polygon(face, wallColor);
  shapes.box([0, 0.15 - size[1] / 2, 0], [size[0] + 0.08, 0.3, size[2] + 0.08], "#a39a8e");
  walls.forEach((wall, side) =>
    drawOpenings(site, wall, side === 0 ? cycle(DOOR_COLORS, luck * 370) : undefined),
  );
  drawRoof(shapes, size, wallColor, cycle(ROOF_COLORS, luck * 1000));
}

/** Rows of windows, with a door in the middle of the lowest if it is given a colour. */
function drawOpenings({ luck, on }: Site, wall: Point[], doorColor: string | undefined): void {
  const [[x, floor, z], [endX, , endZ], [, eaves]] = wall as [Point, Point, Point];
  const length = Math.hypot(endX - x, endZ - z);
  const [alongX, alongZ] = [(endX - x) / length, (endZ - z) / length];
  const panel = (
    middle: number,
    low: number,
    width: number,
    height: number,
    out: number,
    color: string,
    shapes = on("plain"),
  ) => {
    const at = (along: number, up: number): Point => [
      x + alongX * along - alongZ * out,
      floor + up,
      z + alongZ * along + alongX * out,
    ];
    const [left, right, high] = [middle - width / 2, middle + width / 2, low + height];
    shapes.polygon([at(left, low), at(right, low), at(right, high), at(left, high)], color);
  };

  const bays = Math.floor(length / 2.6);
  const storeys = Math.floor((eaves - floor) / 2.5);
  for (let storey = 0; storey < storeys; storey++) {
    const base = (storey * (eaves - floor)) / storeys;
    for (let bay = 0; bay < bays; bay++) {
      const middle = ((bay + 0.5) * length) / bays;
      if (doorColor && storey === 0 && bay === Math.floor(bays / 2)) {
        panel(middle, 0, 1.3, 2.3, 0.06, TRIM);
        panel(middle, 0, 1, 2.15, 0.09, doorColor);
        continue;
      }
      panel(middle, base + 0.95, 1.4, 1.35, 0.03, TRIM);
      const panes = on(scatter(luck + storey, middle + x) < LIT_SHARE ? "window" : "plain");
      for (const side of [-1, 1])
        panel(middle + side * 0.31, base + 1.07, 0.54, 1.11, 0.06, "#4a7396", panes);
    }
  }
}

/** A pitched roof whose ridge runs the long way, with gables and a chimney. */
function drawRoof(
  shapes: Shapes,
  [width, height, depth]: Point,
  wallColor: string,
  color: string,
): void {
  const [long, short] = [Math.max(width, depth) / 2, Math.min(width, depth) / 2];
  const at = (along: number, up: number, across: number): Point =>
    width >= depth ? [along, height / 2 + up, across] : [-across, height / 2 + up, along];
  const slope = 0.65;
  const [rise, overhang] = [short * slope, 0.45];
  const gable = (along: number) => [at(along, 0, short), at(along, 0, -short), at(along, rise, 0)];
  shapes.loft([gable(-long), gable(long)], wallColor);
  for (const side of [-1, 1]) {
    const [edge, drop] = [side * (short + overhang), -overhang * slope];
    const slab = (along: number) => [
      at(along, rise, 0),
      at(along, drop, edge),
      at(along, drop + 0.2, edge),
      at(along, rise + 0.2, 0),
    ];
    shapes.loft([slab(side * (long + overhang)), slab(-side * (long + overhang))], color);
  }
  shapes.box(at(long * 0.5, rise * 0.8 + 0.3, short * 0.35), [0.7, rise * 0.4 + 1, 0.7], "#a9705a");
}
