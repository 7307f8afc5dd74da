import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { tempFolder } from "../e2e/stage";

const { TICKHOST_PROJECT, TICKHOST_BIN, TICKHOST_WEB_DIR, CARGO_TARGET_DIR } = process.env;

/** The folder that `tickhost new` wrote, unless a built server is on trial. */
export const PROJECT: string | undefined = TICKHOST_PROJECT ? resolve(TICKHOST_PROJECT) : undefined;

export interface Server {
  url: string;
  /** Resolves once it has exited, and so has ended its recordings. */
  stop(): Promise<void>;
  /** The report of `replay verify` on each recording. Rejects if one fails. */
  verify(): Promise<{ ticks: number }[]>;
}

function commands(): { program: string; start: string[]; binary: string } {
  if (PROJECT) {
    const binary = resolve(PROJECT, CARGO_TARGET_DIR ?? "target", "debug", basename(PROJECT));
    return { program: "cargo", start: ["run", "--", "dev"], binary };
  }
  if (!TICKHOST_BIN || !TICKHOST_WEB_DIR) {
    throw new Error("Set TICKHOST_PROJECT, or both TICKHOST_BIN and TICKHOST_WEB_DIR.");
  }
  const start = ["serve", "--web-dir", TICKHOST_WEB_DIR];
  return { program: TICKHOST_BIN, start, binary: TICKHOST_BIN };
}

/** Starts the template's server on a free port, until the test ends. */
export async function startServer(...more: string[]): Promise<Server> {
  const { program, start, binary } = commands();
  const folder = tempFolder();
  const flags = ["--addr", "127.0.0.1:0", "--record", folder, ...more];
  const server = spawn(program, [...start, ...flags, "--saves", join(folder, "saves.sqlite")], {
    cwd: PROJECT,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  // SIGKILL would cut the recordings short, and SIGTERM would wait for the players to leave.
  const stop = async (): Promise<void> => {
    server.kill("SIGINT");
    await exited;
  };
  onTestFinished(stop, 60_000);

  const url = await new Promise<string>((found, failed) => {
    createInterface(server.stdout).on("line", (line) => line.startsWith("http") && found(line));
    exited.then(([status]) => failed(new Error(`It exited with ${status}.`)), failed);
  });
  const verifyOne = async (name: string): Promise<{ ticks: number }> => {
    const args = ["replay", "verify", "--json", join(folder, name)];
    return JSON.parse((await promisify(execFile)(binary, args)).stdout);
  };
  const recordings = (): string[] => readdirSync(folder).filter((name) => name.endsWith(".tkr"));
  return { url, stop, verify: () => Promise.all(recordings().map(verifyOne)) };
}
