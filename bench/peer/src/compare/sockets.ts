// Runs either side's server under its load, over real sockets.

import { join } from "node:path";
import type { Load, Ready } from "../contract.js";
import { markdown } from "../report/markdown.js";
import { type Check, figure } from "../report/measure.js";
import { PICTURE_HEAD, pictureCells } from "../report/picture.js";
import { Child } from "../system/child.js";
import { watchCpu } from "../system/proc.js";
import type { Engine } from "./engine.js";

const PEER = join(import.meta.dirname, "../colyseus/main.js");
/** How far a rate or a count may be from what it should be, as a share. */
const TOLERANCE = 0.04;
/** Nothing moves this far between snapshots, so a greater error is not one of interpolation. */
const WRONG_M = 1;

export interface Plan {
  side: "ours" | "peer" | "peer with velocity";
  rooms: number;
  seconds: number;
  rttMs: number;
}

export interface Run extends Load {
  rooms: number;
  /** The server process's CPU seconds a second. */
  cores: number;
}

export async function runRooms(engine: Engine, plan: Plan): Promise<Run> {
  const { side, rooms, seconds, rttMs } = plan;
  console.error(`${side}: ${rooms} of the town's rooms for ${seconds} s`);
  const start = (...args: (string | number)[]) =>
    side === "ours"
      ? new Child(engine.program, args.map(String))
      : new Child(process.execPath, [PEER, ...args.map(String)], { NODE_ENV: "production" });
  const flags = side === "peer with velocity" ? ["--velocity"] : [];
  const server = start("serve", engine.sceneFile, rooms, ...flags);
  const { urls } = JSON.parse(await server.line()) as Ready;
  const load = start("load", engine.sceneFile, seconds, rttMs, ...urls);
  await load.expect("measuring");
  const coresUsed = watchCpu(server.pid);
  await load.expect("measured", seconds);
  const cores = coresUsed();
  const figures = JSON.parse(await load.line()) as Load;
  await load.finish();
  await server.finish();
  return { rooms, cores, ...figures };
}

export const roomsACore = (run: Run) => run.rooms / run.cores;

export const near = (value: number, wanted: number) => Math.abs(value / wanted - 1) <= TOLERANCE;

export interface Rates {
  tick_hz: number;
  snapshot_hz: number;
}

/** Whether a run kept the scene's rates, and showed its clients as much as `other` did. */
export function sameWork(name: string, run: Run, other: Run, rates: Rates): Check[] {
  const check = (key: Exclude<keyof Load, "drawn_error_m">, wanted: number): Check => [
    near(run[key], wanted),
    `${name}: ${key} is ${figure(run[key])}, not ${figure(wanted)}`,
  ];
  return [
    check("ticks_per_s", rates.tick_hz),
    check("inputs_per_s", rates.tick_hz),
    check("snapshots_per_s", rates.snapshot_hz),
    check("movers_seen", other.movers_seen),
    [run.drawn_error_m.p99 < WRONG_M, `${name}: movers were drawn in the wrong places`],
  ];
}

/** A table with a column for each run. */
export function runsTable(runs: Record<string, Run>): string {
  const all = Object.values(runs);
  const row = (label: string, of: (run: Run) => number) => [
    label,
    ...all.map((it) => figure(of(it))),
  ];
  return markdown([
    ["", ...Object.keys(runs)],
    row("Rooms", (it) => it.rooms),
    row("Server CPU, % of a core", (it) => it.cores * 100),
    row("Rooms a core", roomsACore),
    row("Ticks a second", (it) => it.ticks_per_s),
    row("Snapshots a second", (it) => it.snapshots_per_s),
    row("Inputs a second", (it) => it.inputs_per_s),
    row("Movers seen", (it) => it.movers_seen),
    row("Bytes a second to a client", (it) => it.down_bytes_per_s),
    ...PICTURE_HEAD.map((label, at) => [label].concat(all.map((it) => pictureCells(it)[at]!))),
  ]);
}
