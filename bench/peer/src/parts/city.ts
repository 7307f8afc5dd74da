// The city's whole step, against the peer's physics.

import { type CityComparison, cityFailures, cityLine, compareCity } from "../compare/city.js";
import { bars } from "../report/bars.js";
import { fraction } from "../report/measure.js";
import { engineOn, type Part } from "./part.js";

const TARGET = { show: fraction, better: "lower", reach: 1 / 2 } as const;

export const city: Part<CityComparison> = {
  measure: (settings) => compareCity(engineOn("box", settings), settings.seed, settings.rounds),

  report: (it) => ({
    measures: [{ name: "The city's step against the peer's physics", value: it.ratio, ...TARGET }],
    details: cityLine(it),
    failures: cityFailures(it),
    plots: {
      city: bars(
        "Mean step, µs (less is better)",
        [
          ["The city, with its AI", it.ours.mean],
          ["The peer's physics alone", it.peer.mean, "peer"],
        ],
        { [`Reach, ${fraction(TARGET.reach)}`]: it.peer.mean * TARGET.reach },
      ),
    },
  }),
};
