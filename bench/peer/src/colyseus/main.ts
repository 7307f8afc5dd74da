// The peer's server and its load, as contract.ts has them.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { whole } from "../options.js";
import type { Scene } from "../scene.js";

const USAGE = `usage: serve SCENE_FILE ROOMS [--velocity]
       load SCENE_FILE SECONDS RTT_MS URL...`;

const { values, positionals } = parseArgs({
  options: { velocity: { type: "boolean", default: false } },
  allowPositionals: true,
});
// The round trip is not simulated, since a patch's size does not depend on it.
const [command, sceneFile = "", count = "", , ...urls] = positionals;
const scene = () => JSON.parse(readFileSync(sceneFile, "utf8")) as Scene;

if (command === "serve" && positionals.length === 3) {
  const { serve } = await import("./serve.js");
  process.stdin.on("end", () => process.exit()).resume();
  console.log(JSON.stringify(await serve(scene(), whole("ROOMS", count, 1), values.velocity)));
} else if (command === "load" && urls.length > 0) {
  const { load } = await import("./load.js");
  const figures = await load(scene(), whole("SECONDS", count, 1), urls);
  process.stdout.write(`${JSON.stringify(figures)}\n`, () => process.exit());
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
