// What the city's main town costs a browser.

import { measureRollbacks, type Rollbacks, RTT_MS } from "../browser/rollback.js";
import { visit, type Visit } from "../browser/visit.js";
import { type Bar, bars } from "../report/bars.js";
import { markdown } from "../report/markdown.js";
import { failed, figure, type Measure, unit } from "../report/measure.js";
import { medianBy } from "../statistics.js";
import { startServer } from "../system/server.js";
import type { Part } from "./part.js";

const LEAST_ROLLBACKS = 20;

function lower(name: string, value: number, unitName: string): Measure {
  return { name, value, show: unit(unitName), better: "lower" };
}

export const browser: Part<{ visits: Visit[]; rollbacks: Rollbacks }> = {
  async measure({ folder, rounds, seconds }) {
    const { server, url } = await startServer(folder, [
      "--game",
      "city",
      "--level",
      "main-riverside",
    ]);
    const visits = [];
    for (let round = 0; round < rounds; round++) visits.push(await visit(url));
    const rollbacks = await measureRollbacks(url, folder, seconds * 2);
    await server.finish();
    return { visits, rollbacks };
  },

  report({ visits, rollbacks }) {
    const { bytes, first_frame_ms, downloaded_ms } = medianBy(visits, (it) => it.first_frame_ms);
    const sorts = Object.entries(bytes).map(([sort, count]): Bar => [sort, count / 1000]);
    const totalKb = sorts.reduce((sum, [, kb]) => sum + kb, 0);
    const { count, ms, ticks, predicted, speed_m_s, driving_s } = rollbacks;
    return {
      measures: [
        lower("Download to play the city", totalKb / 1000, "MB"),
        lower("Time to the first frame", first_frame_ms / 1000, "s"),
        lower(`A rollback at ${RTT_MS} ms, median`, ms.p50, "ms"),
        lower(`A rollback at ${RTT_MS} ms, p99`, ms.p99, "ms"),
      ],
      details: [
        markdown([["Download", "kB"], ...sorts.map(([sort, kb]) => [sort, figure(kb)])]),
        `The last file came after ${figure(downloaded_ms)} ms, and the player was drawn after ${figure(first_frame_ms)} ms.`,
        `${count} rollbacks in ${figure(driving_s)} s of driving at a mean ${figure(speed_m_s)} m/s. ` +
          `The median was of ${ticks} ticks and ${predicted} predicted entities. The worst took ${figure(ms.max)} ms.`,
      ].join("\n\n"),
      failures: failed([[count >= LEAST_ROLLBACKS, "there were too few rollbacks to time"]]),
      plots: {
        download: bars(`Download to play the city, kB (${figure(totalKb)} in all)`, sorts),
        "first-frame": bars("From opening the page, on loopback and drawn in software, ms", [
          ["The last file has come", downloaded_ms],
          ["The player is drawn", first_frame_ms],
        ]),
        rollback: bars(
          `A rollback of ${ticks} ticks in WASM, at ${RTT_MS} ms round trip, ms`,
          [
            ["Median", ms.p50],
            ["p99", ms.p99],
          ],
          { "A frame at 60 Hz": 1000 / 60 },
        ),
      },
    };
  },
};
