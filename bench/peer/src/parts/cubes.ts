// A player cube that rolls through 900 others, after Glenn Fiedler's "Snapshot Compression".

import { bars, targets } from "../report/bars.js";
import { markdown } from "../report/markdown.js";
import { figure, unit } from "../report/measure.js";
import { type Picture, PICTURE_HEAD, pictureCells } from "../report/picture.js";
import { ask, type Part } from "./part.js";

const TARGET = { show: unit("kbit/s"), better: "lower", reach: 256, aim: 213 } as const;

interface Cubes extends Picture {
  kbit_s: number;
  bytes_mean: number;
  moving_mean: number;
  moving_max: number;
  changed_mean: number;
  worst_position_m: number;
}

export const cubes: Part<Cubes> = {
  measure: () => ask("cubes"),

  report: (it) => ({
    measures: [{ name: "A cube rolling through 900 others", value: it.kbit_s, ...TARGET }],
    details: markdown([
      ["", "Cubes"],
      ["Bytes a snapshot", figure(it.bytes_mean)],
      ["Cubes that move: mean, most", `${figure(it.moving_mean)}, ${it.moving_max}`],
      ["Cubes that change, mean", figure(it.changed_mean)],
      ["Worst decoded position, mm", figure(it.worst_position_m * 1000, 2)],
      ...pictureCells(it).map((cell, at) => [PICTURE_HEAD[at]!, cell]),
    ]),
    failures: [],
    plots: {
      cubes: bars(
        "901 cubes at 60 snapshots a second, kbit/s (less is better)",
        [[`${Math.round(it.moving_mean)} moving, on average`, it.kbit_s]],
        targets(TARGET),
      ),
    },
  }),
};
