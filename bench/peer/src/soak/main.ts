// Runs a real server while rooms and players come and go, and checks that it does not grow.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { whole } from "../options.js";
import { lines } from "../report/lines.js";
import { markdown } from "../report/markdown.js";
import { figure } from "../report/measure.js";
import { writePlots } from "../report/svg.js";
import { command } from "../system/command.js";
import { MACHINE } from "../system/machine.js";
import { cpuS, type Footprint, footprint } from "../system/proc.js";
import { startServer } from "../system/server.js";
import { LEAST_SAMPLES, trends } from "./flatness.js";
import { GRACE_S, Visitors } from "./visitors.js";

const USAGE = `usage: bench/soak [--minutes 20] [--json] [--plot DIR]
It exits with 1 if memory, threads or descriptors grow, and with 2 if it cannot go on.`;

/** Closed rooms are freed and their recordings finished in this time, before a sample. */
const SETTLE_MS = 2000;

async function soak(folder: string, minutes: number) {
  const secret = randomUUID();
  const recording = ["--record", join(folder, "recordings"), "--record-max-mb", "5"];
  const flags = [...recording, "--grace-s", String(GRACE_S)];
  const { server, url } = await startServer(folder, flags, { TICKHOST_ROOM_SECRET: secret });
  const visitors = new Visitors(url, secret);
  // This process's time takes in that of the bots that have ended.
  const usedS = () => cpuS(server.pid) + cpuS(process.pid);
  const [startMs, startS] = [performance.now(), usedS()];
  const samples: (Footprint & { minute: number })[] = [];
  let minute = 0;
  while (minute < minutes || samples.length < LEAST_SAMPLES) {
    await visitors.cycle(samples.length);
    await sleep(SETTLE_MS);
    minute = (performance.now() - startMs) / 60_000;
    const { rss_mb, threads, descriptors } = footprint(server.pid);
    samples.push({ minute, rss_mb, threads, descriptors });
    console.error(
      `${minute.toFixed(1)} min: ${rss_mb.toFixed(1)} MB, ${threads} threads, ${descriptors} descriptors`,
    );
  }
  const cores = (usedS() - startS) / (minute * 60);
  await server.finish();
  return { machine: MACHINE, minutes: minute, cores, ...visitors.totals, samples };
}

async function run(folder: string): Promise<boolean> {
  const { values } = parseArgs({
    options: {
      minutes: { type: "string", default: "20" },
      json: { type: "boolean", default: false },
      plot: { type: "string" },
      help: { type: "boolean", default: false },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return true;
  }
  const result = await soak(folder, whole("--minutes", values.minutes, 1));
  const gauges = trends(result.samples);
  const failures = gauges.filter((it) => !it.flat).map((it) => `${it.label}: it grew`);
  if (values.plot) {
    const minutes = result.samples.map((it) => it.minute);
    const series = Object.fromEntries(gauges.map((it) => [it.label, it.values]));
    writePlots(values.plot, {
      soak: lines("The server after each cycle of rooms and players", minutes, series),
    });
  }
  if (values.json) {
    console.log(JSON.stringify({ ...result, failures }));
  } else {
    const rows = gauges.map((it) =>
      [it.label].concat([it.early, it.late, it.limit].map((value) => figure(value))),
    );
    console.log(`${markdown([["Median", "Second quarter", "Last quarter", "Limit"], ...rows])}\n`);
    const { minutes, rooms, runs, quit, killed, cores } = result;
    console.log(
      `In ${figure(minutes)} minutes, ${rooms} rooms and ${runs} runs were opened and deleted.`,
    );
    console.log(
      `${quit} bots quit and ${killed} were killed. All of it took ${figure(cores, 2)} of a core.`,
    );
    console.log(`${MACHINE}.`);
    console.log(failures.map((it) => `FAILED ${it}`).join("\n") || "All three stayed flat.");
  }
  return failures.length === 0;
}

await command(run);
