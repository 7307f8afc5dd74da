import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import * as sdk from "../src";

const SDK = resolve(import.meta.dirname, "..");
const TSC = resolve(SDK, "../node_modules/.bin/tsc");
const USER = `import * as sdk from "@tickhost/sdk";
const lobby: sdk.Lobby = new sdk.Lobby("https://example.com/");
console.log(JSON.stringify([lobby.roomUrl(), Object.keys(sdk)]));`;

test("the packed SDK has types, and runs in plain Node", { timeout: 60_000 }, () => {
  const folder = mkdtempSync(join(tmpdir(), "tickhost-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const run = (program: string, ...args: string[]): string =>
    execFileSync(program, args, { cwd: folder, encoding: "utf8" }).trim();

  const installed = join(folder, "node_modules/@tickhost/sdk");
  mkdirSync(installed, { recursive: true });
  run("tar", "-xzf", run("npm", "pack", "--silent", SDK), "-C", installed, "--strip-components=1");
  rmSync(join(installed, "src"), { recursive: true });
  writeFileSync(join(folder, "user.mts"), USER);
  run(TSC, "--strict", "--module", "nodenext", "user.mts");

  const [url, names] = JSON.parse(run(process.execPath, "user.mjs"));
  expect(url).toBe("wss://example.com/ws");
  expect(names).toEqual(Object.keys(sdk).toSorted());
});
