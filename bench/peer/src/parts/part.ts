import { Engine } from "../compare/engine.js";
import type { Measure } from "../report/measure.js";
import { benchProgram } from "../system/cargo.js";
import { call } from "../system/child.js";

export interface Settings {
  /** For scratch files. */
  folder: string;
  seed: number;
  rounds: number;
  /** How long each run over sockets is measured for. */
  seconds: number;
  /** The numbers of players to try in one room. */
  crowd: number[];
}

export interface Report {
  measures: Measure[];
  /** Markdown. */
  details: string;
  /** Reasons not to trust the measures. */
  failures: string[];
  /** SVG, by name. */
  plots: Record<string, string>;
}

/** A benchmark. Its figures are plain data, so that they can be saved and reported later. */
export interface Part<Figures = unknown> {
  measure(settings: Settings): Figures | Promise<Figures>;
  report(figures: Figures): Report;
}

export function engineOn(ground: string, { folder, seed }: Settings): Engine {
  return new Engine(benchProgram(), folder, ground, seed);
}

/** Runs a command of bench/engine that prints one JSON value. */
export function ask<T>(...args: string[]): T {
  return JSON.parse(call(benchProgram(), args)) as T;
}
