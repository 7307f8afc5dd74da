// The figures of each part, as they are saved.

import { existsSync, readFileSync, writeFileSync } from "node:fs";

export interface Result {
  machine: string;
  seed: number;
  rounds: number;
  figures: unknown;
}

/** By the part's name. */
export type Results = Record<string, Result>;

export function readResults(file: string): Results {
  return JSON.parse(readFileSync(file, "utf8")) as Results;
}

/** Keeps the other parts that the file has. */
export function saveResult(file: string, part: string, result: Result): void {
  const results = { ...(existsSync(file) && readResults(file)), [part]: result };
  writeFileSync(file, `${JSON.stringify(results, null, 2)}\n`);
}
