// Runs the benchmarks, and holds their figures to the targets.

import { parseArgs } from "node:util";
import { whole } from "./options.js";
import { browser } from "./parts/browser.js";
import { city } from "./parts/city.js";
import { crowd } from "./parts/crowd.js";
import { cubes } from "./parts/cubes.js";
import { memory } from "./parts/memory.js";
import type { Part } from "./parts/part.js";
import { rooms } from "./parts/rooms.js";
import { scale } from "./parts/scale.js";
import { steps } from "./parts/steps.js";
import { tenfold } from "./parts/tenfold.js";
import { markdown } from "./report/markdown.js";
import { MEASURE_HEAD, measureRow, missesReach } from "./report/measure.js";
import { writePlots } from "./report/svg.js";
import { readResults, type Results, saveResult } from "./results.js";
import { command } from "./system/command.js";
import { MACHINE } from "./system/machine.js";

const PARTS: Record<string, Part> = {
  rooms,
  cubes,
  scale,
  tenfold,
  crowd,
  memory,
  steps,
  city,
  browser,
};
const NAMES = Object.keys(PARTS);

const USAGE = `usage: bench/run [OPTIONS]
  --only NAME,...  The parts to run: ${NAMES.join(", ")}
  --rounds N       How many rounds a median is over [3]
  --seconds N      How long a round over sockets is measured for [15]
  --seed N         What the scene is generated from [1]
  --crowd N,...    The numbers of players to try in one room [64,128,256]
  --json           Print JSON in place of Markdown
  --plot DIR       Write an SVG of each measure
  --save FILE      Merge the figures into this JSON file
  --from FILE      Report the figures in this file, and measure nothing
It exits with 1 if a Reach is missed or a check fails, and with 2 if it cannot run.`;

/** Returns whether every Reach was met and every check held. */
async function run(folder: string): Promise<boolean> {
  const { values } = parseArgs({
    options: {
      only: { type: "string" },
      rounds: { type: "string", default: "3" },
      seconds: { type: "string", default: "15" },
      seed: { type: "string", default: "1" },
      crowd: { type: "string", default: "64,128,256" },
      json: { type: "boolean", default: false },
      plot: { type: "string" },
      save: { type: "string" },
      from: { type: "string" },
      help: { type: "boolean", default: false },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return true;
  }
  const settings = {
    folder,
    rounds: whole("--rounds", values.rounds, 1),
    seconds: whole("--seconds", values.seconds, 1),
    seed: whole("--seed", values.seed, 0),
    crowd: values.crowd.split(",").map((it) => whole("--crowd", it, 1)),
  };
  const saved = values.from === undefined ? undefined : readResults(values.from);
  const known = NAMES.filter((name) => !saved || name in saved);
  const names = values.only?.split(",") ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`--only takes ${known.join(", ")}, not "${unknown}"`);
  if (names.length === 0) throw new Error(`${values.from} has no figures`);

  const results: Results = {};
  for (const name of names) {
    if (!saved) console.error(`Measuring ${name}`);
    const result = (results[name] = saved?.[name] ?? {
      machine: MACHINE,
      seed: settings.seed,
      rounds: settings.rounds,
      figures: await PARTS[name]!.measure(settings),
    });
    if (values.save) saveResult(values.save, name, result);
  }
  return present(results, values);
}

function present(results: Results, { json, plot }: { json: boolean; plot?: string }): boolean {
  const parts = Object.entries(results).map(([name, result]) => {
    return { name, result, report: PARTS[name]!.report(result.figures) };
  });
  const measures = parts.flatMap(({ report }) => report.measures);
  const failures = [
    ...measures.filter(missesReach).map((it) => `${it.name}: its Reach is missed`),
    ...parts.flatMap(({ name, report }) => report.failures.map((it) => `${name}: ${it}`)),
  ];
  if (plot) for (const { report } of parts) writePlots(plot, report.plots);
  if (json) {
    console.log(JSON.stringify({ ...results, measures, failures }));
  } else {
    console.log(`${markdown([MEASURE_HEAD, ...measures.map(measureRow)])}\n`);
    for (const { name, result, report } of parts) {
      const origin = `${result.machine}. Seed ${result.seed}, rounds ${result.rounds}.`;
      console.log(`## ${name}\n\n${report.details}\n\n${origin}\n`);
    }
    console.log(failures.map((it) => `FAILED ${it}`).join("\n") || "Every Reach is met.");
  }
  return failures.length === 0;
}

await command(run);
