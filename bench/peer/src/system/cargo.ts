// Finds the Rust programs.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { call } from "./child.js";

export const ROOT = resolve(import.meta.dirname, "../../../..");

const built = new Map<string, string>();

export const benchProgram = () => program("tickhost-bench", "TICKHOST_BENCH_BIN");
export const serverProgram = () => program("tickhost", "TICKHOST_BIN");

/** The path in `variable`, or else that of a release build, wherever cargo puts it. */
function program(name: string, variable: string): string {
  const given = process.env[variable];
  if (given) return resolve(given);
  if (!built.has(name)) built.set(name, build(name));
  return built.get(name)!;
}

function build(name: string): string {
  if (spawnSync("cargo", ["--version"]).error)
    throw new Error("Install Rust, from https://rustup.rs.");
  const flags = ["--release", "--locked", "--message-format=json-render-diagnostics"];
  const args = ["build", ...flags, "--manifest-path", `${ROOT}/Cargo.toml`, "-p", name];
  const lines = call("cargo", args).trim().split("\n");
  const messages = lines.map((line) => JSON.parse(line) as { executable?: string | null });
  const path = messages.findLast((message) => message.executable)?.executable;
  if (!path) throw new Error("cargo built no program");
  return path;
}
