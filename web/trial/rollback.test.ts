import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Client } from "@tickhost/sdk";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../e2e/stage";
import { PROJECT } from "./server";

const MEASURED_MS = 20_000;

// It prints a measurement, and holds only the scene to what it should be.
test.runIf(PROJECT)("the cost of a rollback in WASM, beside eight ragdolls", async () => {
  const binary = join(PROJECT!, "target/debug", basename(PROJECT!));
  execFileSync(binary, ["page"], { stdio: "inherit" });
  const generated = join(PROJECT!, "web/generated");
  const wasm = await import(pathToFileURL(join(generated, "tickhost.js")).href);
  wasm.initSync({ module: readFileSync(join(generated, "tickhost_bg.wasm")) });

  const flags = ["--addr", "127.0.0.1:0", "--saves", join(tempFolder(), "saves.sqlite")];
  const server = spawn(binary, ["serve", "--stop-with-stdin", ...flags]);
  onTestFinished(() => void server.stdin.end());
  const [address] = await once(createInterface(server.stdout), "line");
  const url = `${address.replace("http", "ws")}/ws`;

  const samples: { ms: number; predicted: number; ticks: number }[] = [];
  class Timed extends wasm.Session {
    update(nowMs: number): void {
      const { rollbacks } = JSON.parse(this.stats());
      const start = performance.now();
      super.update(nowMs);
      const ms = performance.now() - start;
      const after = JSON.parse(this.stats());
      if (after.rollbacks === rollbacks) return;
      samples.push({ ms, predicted: after.predicted, ticks: after.lead_ticks });
    }
  }
  // The eight only send buttons, and skip snapshots, so that they take no time from the ninth.
  class Idle extends wasm.Session {
    receive(nowMs: number, bytes: Uint8Array): void {
      if (!wasm.Session.isUnreliable(bytes)) super.receive(nowMs, bytes);
    }
  }
  const connect = (Session) => new Client({ url, Session, lane: "ws" });
  const others = Array.from({ length: 8 }, () => connect(Idle));
  await sleep(1000);
  const player = connect(Timed);
  player.setLink({ rttMs: 150, jitterMs: 10, loss: 0.05 });
  const flopping = setInterval(() => others.forEach((other) => other.press("flop")), 30);
  await sleep(MEASURED_MS);
  clearInterval(flopping);
  for (const client of [player, ...others]) client.close();

  // Eight ragdolls are 80 bodies and 72 joints.
  const full = samples.filter(({ predicted }) => predicted > 152);
  expect(full.length).toBeGreaterThan(100);
  const at = (key: "ms" | "ticks", share: number) =>
    full.map((sample) => sample[key]).toSorted((a, b) => a - b)[Math.floor(full.length * share)]!;
  const [median, p99] = [at("ms", 0.5).toFixed(1), at("ms", 0.99).toFixed(1)];
  console.log(`A rollback of ${at("ticks", 0.5)} ticks: median ${median} ms, p99 ${p99} ms`);
});
