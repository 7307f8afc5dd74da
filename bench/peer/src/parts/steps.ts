// Step times and snapshot sizes on both grounds, with no sockets.

import { compare, type Comparison } from "../compare/ground.js";
import { table } from "../compare/table.js";
import { failures } from "../compare/verdict.js";
import { type Bar, bars } from "../report/bars.js";
import { fraction, type Measure } from "../report/measure.js";
import { engineOn, type Part } from "./part.js";

const STEP = { show: fraction, better: "lower", reach: 1 / 4 } as const;
export const BYTES = { show: fraction, better: "lower", reach: 1 / 6, aim: 1 / 10 } as const;

export const steps: Part<Comparison[]> = {
  measure: (settings) =>
    ["box", "heightfield"].map((it) => compare(it, engineOn(it, settings), settings.rounds)),

  report(grounds) {
    const both = (of: (side: Comparison["ours"]) => number) =>
      grounds.flatMap(({ ground, ours, peer }): Bar[] => [
        [`Ours, ${ground}`, of(ours)],
        [`Peer, ${ground}`, of(peer), "peer"],
      ]);
    const [stepsUs, bytes] = [both((it) => it.step_us.mean), both((it) => it.snapshot.bytes_mean)];
    return {
      measures: grounds.flatMap(({ ground, ratios }): Measure[] => [
        { name: `Mean step against the peer, ${ground}`, value: ratios.step_mean, ...STEP },
        { name: `p99 step against the peer, ${ground}`, value: ratios.step_p99, ...STEP },
        { name: `Snapshot against the peer, ${ground}`, value: ratios.bytes, ...BYTES },
      ]),
      details: table(grounds),
      failures: grounds.flatMap(failures),
      plots: {
        step: bars("Mean step, µs (less is better)", stepsUs),
        snapshot: bars("Bytes a snapshot (less is better)", bytes),
      },
    };
  },
};
