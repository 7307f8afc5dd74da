// The cost of ten times the entities.

import { type Bar, bars, targets } from "../report/bars.js";
import { markdown } from "../report/markdown.js";
import { failed, figure } from "../report/measure.js";
import { medianBy } from "../statistics.js";
import { FULL } from "./crowd.js";
import { ask, type Part } from "./part.js";
import { TENFOLD } from "./tenfold.js";

interface Size {
  cars: number;
  pedestrians: number;
  tick_us: number;
}

interface Scale {
  small: Size;
  large: Size;
  ratio: number;
}

export const scale: Part<Scale[]> = {
  measure: ({ rounds }) => Array.from({ length: rounds }, () => ask<Scale>("scale")),

  report(rounds) {
    const { small, large, ratio } = medianBy(rounds, (it) => it.ratio);
    const sizes = [small, large].map((it): Bar => [
      `${figure(it.cars)} cars, ${figure(it.pedestrians)} pedestrians`,
      it.tick_us,
    ]);
    return {
      measures: [{ name: "Cost of ten times the entities", value: ratio, ...TENFOLD }],
      details: markdown([["", "Tick, µs"], ...sizes.map(([label, us]) => [label, figure(us)])]),
      failures: failed([
        [large.cars >= small.cars * 10 * FULL, "there were not ten times the cars"],
        [
          large.pedestrians >= small.pedestrians * 10 * FULL,
          "there were not ten times the pedestrians",
        ],
      ]),
      plots: {
        scale: bars(
          "A tick with ten times the entities, µs (less is better)",
          sizes,
          targets(TENFOLD, small.tick_us),
        ),
      },
    };
  },
};
