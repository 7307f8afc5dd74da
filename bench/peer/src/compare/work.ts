// What a side's movers did, judged from their positions alone and by the same code for both.

import type { Point, Scene } from "../scene.js";
import { mean } from "../statistics.js";

export interface Work {
  car_speed_m_s: number;
  walker_speed_m_s: number;
  /** The least mean speed of any car, and of any walker, over any whole second. */
  slowest_car_m_s: number;
  slowest_walker_m_s: number;
  /** The share of walker-ticks spent against a wall. */
  wall_share: number;
  /** The furthest that any feet or wheels were under the ground, and over it. */
  deepest_m: number;
  highest_m: number;
}

/** A capsule this near to a wall is against it. */
const TOUCH_M = 0.03;
/** No walker goes further than this from the building that it starts beside. */
const STROLL_M = 20;

export function judgeWork(scene: Scene, places: Point[][]): Work {
  const track = (mover: number) => places.map((frame) => frame[mover]!);
  const cars = scene.cars.map((_, car) => track(car));
  const walkers = scene.walkers.map((_, walker) => track(cars.length + walker));
  const [carSpeeds, walkerSpeeds] = [speeds(scene, cars), speeds(scene, walkers)];
  const heights = [
    ...cars.flat().map((pos) => heightOverGround(scene, pos) - scene.car.ride_height_m),
    ...walkers.flat().map((pos) => heightOverGround(scene, pos)),
  ];
  return {
    car_speed_m_s: mean(carSpeeds),
    walker_speed_m_s: mean(walkerSpeeds),
    slowest_car_m_s: Math.min(...carSpeeds),
    slowest_walker_m_s: Math.min(...walkerSpeeds),
    wall_share: mean(walkers.map((it) => wallShare(scene, it))),
    deepest_m: heights.reduce((most, height) => Math.max(most, -height), 0),
    highest_m: heights.reduce((most, height) => Math.max(most, height), 0),
  };
}

/** Each mover's level speed along its path, for each second. */
function speeds({ run }: Scene, tracks: Point[][]): number[] {
  return tracks.flatMap((track) => {
    const strides = track.slice(1).map(([x, , z], tick) => {
      return Math.hypot(x - track[tick]![0], z - track[tick]![2]);
    });
    return Array.from({ length: Math.floor(strides.length / run.tick_hz) }, (_, second) => {
      return mean(strides.slice(second * run.tick_hz, (second + 1) * run.tick_hz)) * run.tick_hz;
    });
  });
}

/** The level distance from a box to a point. */
function gap({ pos, size }: Scene["level"]["boxes"][number], [x, , z]: Point): number {
  return Math.hypot(
    Math.max(Math.abs(x - pos[0]) - size[0] / 2, 0),
    Math.max(Math.abs(z - pos[2]) - size[2] / 2, 0),
  );
}

function wallShare(scene: Scene, track: Point[]): number {
  const near = scene.level.boxes.filter(
    (box) => box.look === "building" && gap(box, track[0]!) < STROLL_M,
  );
  const touches = (pos: Point) =>
    near.some((box) => gap(box, pos) < scene.walker.radius_m + TOUCH_M);
  return track.filter(touches).length / track.length;
}

/** The top of the box ground is at zero. */
function heightOverGround({ level }: Scene, [x, y, z]: Point): number {
  const field = level.heightfields?.[0];
  if (!field) return y;
  const [across, along] = [(x - field.pos[0]) / field.cell, (z - field.pos[2]) / field.cell];
  const first = Math.floor(along) * field.columns + Math.floor(across);
  const corner = (offset: number) => field.heights[first + offset] ?? NaN;
  const [u, v] = [across % 1, along % 1];
  const side = corner(u > v ? 1 : field.columns);
  const [more, less] = [Math.max(u, v), Math.min(u, v)];
  const ground = corner(0) * (1 - more) + side * (more - less) + corner(field.columns + 1) * less;
  return y - field.pos[1] - ground;
}
