// Runs the engine and the peer on each ground, and reports.

import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cityFailures, cityLine, compareCity } from "./compare/city.js";
import { buildEngine, Engine } from "./compare/engine.js";
import { compare } from "./compare/ground.js";
import { table } from "./compare/table.js";
import { failures } from "./compare/verdict.js";

function whole(name: string, text: string, least: number): number {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`--${name} takes a whole number from ${least} up, not "${text}"`);
}

/** Returns whether every target was met. */
function run(folder: string): boolean {
  const { values } = parseArgs({
    options: {
      json: { type: "boolean", default: false },
      rounds: { type: "string", default: "5" },
      seed: { type: "string", default: "1" },
    },
  });
  const [rounds, seed] = [whole("rounds", values.rounds, 1), whole("seed", values.seed, 0)];
  const program = buildEngine();
  const grounds = ["box", "heightfield"].map((ground) =>
    compare(ground, new Engine(program, folder, ground, seed), rounds),
  );
  const city = compareCity(new Engine(program, folder, "box", seed), seed, rounds);
  const failed = [...grounds.flatMap(failures), ...cityFailures(city)];
  const machine = { cpu: cpus()[0]?.model, cores: availableParallelism(), node: process.version };
  if (values.json) {
    console.log(JSON.stringify({ machine, seed, rounds, grounds, city, failures: failed }));
  } else {
    console.log(`${table(grounds)}\n\n${cityLine(city)}\n`);
    console.log(`${machine.cpu}, ${machine.cores} cores, Node ${machine.node}. Seed ${seed}.`);
    console.log(`Times are of each tick's median over ${rounds} alternating rounds.`);
    console.log("Ours are by the wall clock, and the peer's are CPU time.");
    console.log(failed.map((it) => `FAILED ${it}`).join("\n") || "Every target is met.");
  }
  return failed.length === 0;
}

const folder = mkdtempSync(join(tmpdir(), "tickhost-bench-"));
try {
  process.exitCode = run(folder) ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
} finally {
  rmSync(folder, { recursive: true });
}
