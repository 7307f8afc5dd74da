// The cost of ten times the rooms, over sockets.

import { type Rates, type Run, runRooms, runsTable, sameWork } from "../compare/sockets.js";
import { bars, targets } from "../report/bars.js";
import { failed, times } from "../report/measure.js";
import { medianBy } from "../statistics.js";
import { engineOn, type Part } from "./part.js";

const FEW = 2;
export const TENFOLD = { show: times, better: "lower", reach: 12, aim: 10 } as const;

const middle = (runs: Run[]) => medianBy(runs, (run) => run.cores);

export const tenfold: Part<{ rates: Rates; few: Run[]; many: Run[] }> = {
  async measure(settings) {
    const engine = engineOn("box", settings);
    const { tick_hz, snapshot_hz, rtt_ms: rttMs } = engine.scene.run;
    const seconds = Math.ceil(settings.seconds / 2);
    const [few, many]: [Run[], Run[]] = [[], []];
    for (let round = 0; round < settings.rounds; round++) {
      few.push(await runRooms(engine, { side: "ours", rooms: FEW, seconds, rttMs }));
      many.push(await runRooms(engine, { side: "ours", rooms: FEW * 10, seconds, rttMs }));
    }
    return { rates: { tick_hz, snapshot_hz }, few, many };
  },

  report(it) {
    const [few, many] = [middle(it.few), middle(it.many)];
    const runs = Object.entries({ [`${few.rooms} rooms`]: few, [`${many.rooms} rooms`]: many });
    return {
      measures: [
        { name: "Cost of ten times the rooms", value: many.cores / few.cores, ...TENFOLD },
      ],
      details: runsTable(Object.fromEntries(runs)),
      failures: failed(runs.flatMap(([name, run]) => sameWork(name, run, few, it.rates))),
      plots: {
        tenfold: bars(
          "Server CPU with ten times the rooms, % of a core (less is better)",
          runs.map(([name, run]) => [name, run.cores * 100]),
          targets(TENFOLD, few.cores * 100),
        ),
      },
    };
  },
};
