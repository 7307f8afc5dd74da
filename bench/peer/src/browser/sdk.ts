// Loads the SDK and the page's WASM module into Node. Neither exists until it is built, so the
// types here are those of the parts that are used.

import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Quaternion } from "../motion.js";
import type { Point } from "../scene.js";
import { ROOT, serverProgram } from "../system/cargo.js";
import { call } from "../system/child.js";

export interface Session {
  update(nowMs: number): void;
  stats(): string;
}

type SessionClass = new (...args: never[]) => Session;

export interface Player {
  kind: "player";
  pos: Point;
  stance: string;
  prompt: string;
  ride: number;
}

export interface Vehicle {
  kind: "vehicle";
  id: number;
  pos: Point;
  rot: Quaternion;
  vel: Point;
  driver: number;
  locked: boolean;
  condition: string;
}

export interface Client {
  readonly focus: number;
  draw(): ReadonlyMap<number, Player | Vehicle>;
  setInput(input: object): void;
  press(name: string): void;
  setLink(link: { rttMs: number; jitterMs: number; loss: number }): void;
  on(type: "closed", listener: (event: { reason: string }) => void): void;
  close(): void;
}

export interface Sdk {
  Client: new (options: { url: string; Session: SessionClass; lane: "ws" }) => Client;
  Session: SessionClass;
}

export async function loadSdk(folder: string): Promise<Sdk> {
  const load = (path: string) => import(pathToFileURL(join(folder, path)).href);
  const tsc = join(ROOT, "bench/peer/node_modules/.bin/tsc");
  call(tsc, ["-p", join(ROOT, "web/sdk"), "--noEmit", "false", "--outDir", join(folder, "sdk")]);
  writeFileSync(join(folder, "package.json"), `{ "type": "module" }`);

  const bindings = process.env.TICKHOST_WASM_DIR ?? findBindings();
  copyFileSync(join(bindings, "tickhost.js"), join(folder, "tickhost.js"));
  const wasm = await load("tickhost.js");
  wasm.initSync({ module: readFileSync(join(bindings, "tickhost_bg.wasm")) });
  return { Client: (await load("sdk/index.js")).Client, Session: wasm.Session };
}

const builtMs = (bindings: string) => statSync(join(bindings, "tickhost_bg.wasm")).mtimeMs;

/** The newest that the server's build script has left beside the server. */
function findBindings(): string {
  const build = join(dirname(serverProgram()), "build");
  const [newest] = (existsSync(build) ? readdirSync(build) : [])
    .map((name) => join(build, name, "out/wasm"))
    .filter((it) => existsSync(join(it, "tickhost_bg.wasm")))
    .toSorted((a, b) => builtMs(b) - builtMs(a));
  if (newest) return newest;
  throw new Error("Set TICKHOST_WASM_DIR to the folder of the server's tickhost_bg.wasm.");
}
