// How many players one room holds at 60 Hz.

import { bars } from "../report/bars.js";
import { markdown } from "../report/markdown.js";
import { failed, figure, unit } from "../report/measure.js";
import { type Picture, PICTURE_HEAD, pictureCells } from "../report/picture.js";
import { ask, type Part } from "./part.js";

const TICK_MS = 1000 / 60;
const [CARS, PEDESTRIANS] = [400, 1000];
/** How full the streets must be, on average. One who leaves is replaced a moment later. */
export const FULL = 0.95;
const TARGET = { show: unit("players"), better: "higher", reach: 256, aim: 1000 } as const;

interface Crowd extends Picture {
  players: number;
  cars: number;
  pedestrians: number;
  tick_ms: { mean: number; p99: number; max: number };
  step_ms: { mean: number; p99: number };
  bytes_mean: number;
}

const list = (...values: number[]) => values.map((it) => figure(it)).join(", ");

export const crowd: Part<Crowd[]> = {
  measure: (settings) => settings.crowd.map((players) => ask("crowd", String(players))),

  report(runs) {
    const held = runs.filter((it) => it.tick_ms.p99 < TICK_MS).map((it) => it.players);
    const row = (label: string, of: (it: Crowd) => string) => [label, ...runs.map(of)];
    const name = "One room at 60 Hz, of the sizes tried";
    return {
      measures: [{ name, value: Math.max(0, ...held), ...TARGET }],
      details: markdown([
        row("Players", (it) => figure(it.players)),
        row("Cars", (it) => figure(it.cars)),
        row("Pedestrians", (it) => figure(it.pedestrians)),
        row("Tick: mean, p99, worst, ms", ({ tick_ms: it }) => list(it.mean, it.p99, it.max)),
        row("Its step: mean, p99, ms", ({ step_ms: it }) => list(it.mean, it.p99)),
        row("Bytes a snapshot", (it) => figure(it.bytes_mean)),
        ...PICTURE_HEAD.map((label, at) => row(label, (it) => pictureCells(it)[at]!)),
      ]),
      failures: runs.flatMap((it) =>
        failed([
          [it.cars >= CARS * FULL, `${it.players} players had too few cars`],
          [it.pedestrians >= PEDESTRIANS * FULL, `${it.players} players had too few pedestrians`],
        ]),
      ),
      plots: {
        crowd: bars(
          "The p99 tick of one crowded room, ms (less is better)",
          runs.map((it) => [TARGET.show(it.players), it.tick_ms.p99]),
          { "60 Hz": TICK_MS },
        ),
      },
    };
  },
};
