import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { chromium, type Page } from "playwright-core";
import { expect, onTestFinished, vi } from "vitest";

const TARGET = process.env.CARGO_TARGET_DIR ?? resolve(import.meta.dirname, "../../target");
const BINARY = process.env.TICKHOST_BIN ?? resolve(TARGET, "debug/tickhost");

/** Software rendering is slow, and slower on a busy machine. */
export const PATIENCE = { timeout: 45_000, interval: 50 };

/** Starts the real binary on a free port, until the test ends. */
export async function serve(...args: string[]) {
  const server = spawn(BINARY, ["serve", "--addr", "127.0.0.1:0", "--log-level", "warn", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void server.kill("SIGKILL"));
  const exited = once(server, "exit").then(([status]) => status as number | null);
  const [url] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    exited.then((status) => Promise.reject(new Error(`It exited with ${status}.`))),
  ]);
  const get = async (path: string) => (await fetch(url + path)).json();
  const clients = async () => (await get("/health")).clients;
  const stop = () => server.kill("SIGINT");
  const drain = () => server.kill("SIGTERM");
  const kill = () => (server.kill("SIGKILL"), exited);
  return { url: url as string, get, clients, stop, drain, kill, exited };
}

/** Makes a folder, until the test ends. */
export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "tickhost-"));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

/** Records three bots who drive into crates, for 25 s. */
export async function record(path: string): Promise<void> {
  const flags = ["--game", "city", "--level", "test-crates", "--players", "3", "--ticks", "1500"];
  await promisify(execFile)(BINARY, ["sim", ...flags, "--record", path]);
}

/** Writes the page's files into a folder. */
export async function exportPage(folder: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(BINARY, ["export", folder, ...args]);
}

/** Runs one native client for a while, and gives its report. */
export async function runBot(url: string, seconds: number) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const args = ["bots", url, "--count", "1", "--seconds", `${seconds}`, "--json"];
  return JSON.parse((await promisify(execFile)(BINARY, args, { signal: stop.signal })).stdout);
}

export const FLOOR = { pos: [0, -1, 0], size: [20, 2, 20] };

/** Writes a level that is a floor and `fields`, until the test ends, and gives its path. */
export function levelFile(fields: object): string {
  const level = { version: 1, name: "Floor", spawns: [{ pos: [0, 0, 0] }], boxes: [FLOOR] };
  const path = join(tempFolder(), "level.json");
  writeFileSync(path, JSON.stringify({ ...level, ...fields }));
  return path;
}

/** Starts Chromium, until the test ends. An error in any of its pages fails the test. */
export async function browse() {
  const browser = await chromium.launch({
    executablePath: process.env.TICKHOST_CHROMIUM,
    args: [
      "--use-angle=swiftshader",
      "--allow-loopback-in-peer-connection",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-first-run",
    ],
  });
  const errors: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  return async (address: string) => {
    const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on("pageerror", (error) => errors.push(error.message));
    // A shader that does not compile draws nothing, and throws nothing.
    page.on("console", (line) => /Shader Error/.test(line.text()) && errors.push(line.text()));
    const url = new URL(address);
    url.searchParams.set("quality", "low");
    await page.goto(url.href);
    return page;
  };
}

const drawsSelf = () => window.tickhost?.entities().some(({ id }) => id === window.tickhost.focus);

/** Waits until the page draws its own player or the followed one, and gives that entity's id. */
export async function playing(page: Page): Promise<number> {
  await page.waitForFunction(drawsSelf, null, { timeout: PATIENCE.timeout });
  return page.evaluate(() => window.tickhost.focus);
}

/** Saves the cost of drawing a town in software. The page stays in its room. */
export async function stopDrawing(page: Page): Promise<void> {
  await page.evaluate(() => void (window.requestAnimationFrame = () => 0));
}

/** The entities that the page last drew. There are none before its first frame. */
export function scene(page: Page) {
  return page.evaluate(() => window.tickhost?.entities() ?? []);
}

/** An entity as the page last drew it, if it did. */
export function drawn(page: Page, id: number) {
  return page.evaluate((wanted) => window.tickhost?.entities().find((it) => it.id === wanted), id);
}

/** Where an entity is, once the page draws it. */
export async function positionOf(page: Page, id: number): Promise<number[]> {
  return (await vi.waitUntil(() => drawn(page, id), PATIENCE)).pos;
}

/** Holds a key until the player has gone a metre, and the host's snapshots have borne that out. */
export async function walk(page: Page, id: number, key: string): Promise<void> {
  const snapshots = () => page.evaluate(() => window.tickhost.stats()?.snapshots ?? 0);
  const [x, , z] = await positionOf(page, id);
  const distance = async () => {
    const pos = (await drawn(page, id))?.pos;
    return pos ? Math.hypot(pos[0] - x, pos[2] - z) : 0;
  };
  await page.keyboard.down(key);
  await expect.poll(distance, PATIENCE).toBeGreaterThan(1);
  await page.keyboard.up(key);
  const seen = await snapshots();
  await expect.poll(snapshots, PATIENCE).toBeGreaterThan(seen + 10);
  await expect.poll(distance, PATIENCE).toBeGreaterThan(0.8);
}
