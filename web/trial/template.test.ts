import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { browse, PATIENCE } from "../e2e/stage";
import { Mover, type Spot } from "./mover";
import { PROJECT, startServer } from "./server";

const PAID_LINE = "const PAID_S: f32 = 4.0;";
const REBUILD_MS = 300_000;

/** Where the two stand in turn. They swing the sofa round, since the bay is too narrow for both. */
const ROUTE: [front: Spot, back: Spot][] = [
  [
    [1.1, 6],
    [-1.1, 4],
  ],
  [
    [0, 7.5],
    [0, 4.6],
  ],
  [
    [0, 10],
    [0, 7.1],
  ],
  [
    [0, 12.5],
    [0, 9.6],
  ],
  [
    [0, 15],
    [0, 12.1],
  ],
];

const until = <T>(read: () => Promise<T>) => expect.poll(read, PATIENCE);
const jobOf = async (mover: Mover) => (await mover.hosted("job"))[0];
const seatOf = ({ page }: Mover) => page.evaluate(() => window.game.client.seat);

test("two pages deliver a sofa, and the recordings verify", async () => {
  const server = await startServer();
  const open = await browse();
  const movers = [new Mover(await open(server.url)), new Mover(await open(server.url))];
  for (const mover of movers) await mover.seated();
  const seats = await Promise.all(movers.map(seatOf));
  expect(new Set(seats).size).toBe(2);

  await spectate(await open(`${server.url}/?spectate=1&seat=${seats[1]}`), movers[1]!);
  await loadSofa(movers);
  await getPaid(movers);
  expect(await Promise.all(movers.map(seatOf))).toEqual(seats);

  // The operator's page is part of a project's build, and this server has no room secret.
  if (PROJECT) {
    const admin = await open(`${server.url}/admin`);
    await until(() => admin.textContent("#status")).toBe("Off");
    await admin.close();
  }

  await movers[1]!.page.close();
  if (PROJECT) {
    await retune(join(PROJECT, "tuning.json"), movers[0]!);
    await timeEdits(join(PROJECT, "src/lib.rs"), movers[0]!);
  }
  await server.stop();
  const reports = await server.verify();
  expect(Math.max(...reports.map(({ ticks }) => ticks))).toBeGreaterThan(300);
});

test("with no default room, as in a fleet, two pages are matched and can chat", async () => {
  const { url } = await startServer("--no-default-room");
  const open = await browse();
  const [first, second] = [new Mover(await open(url)), new Mover(await open(url))];
  for (const mover of [first, second]) await mover.seated();
  await until(() => first.hosted("player")).toHaveLength(2);
  await first.page.evaluate(() => window.game.client.say({ line: "Lift on three" }));
  await until(() => second.page.textContent("body")).toContain("Lift on three");
});

async function spectate(page: Page, followed: Mover): Promise<void> {
  const body = await followed.page.evaluate(() => window.game.client.focus);
  await until(() => page.evaluate(() => window.game?.client.focus)).toBe(body);
  expect(await page.evaluate(() => window.game.client.seat)).toBeUndefined();
  await page.close();
}

async function loadSofa(movers: Mover[]): Promise<void> {
  // Each takes the nearer end, so that their paths do not cross.
  const [a, b] = await Promise.all(movers.map((mover) => mover.self()));
  const [front, back] = (a.pos[0] > b.pos[0] ? movers : movers.toReversed()) as [Mover, Mover];
  await Promise.all([grabEnd(front, 1), grabEnd(back, -1)]);
  const { grip } = await front.self();
  const grips = async () => (await front.hosted("player")).map((player) => player.grip);
  await until(grips).toEqual([grip, grip]);
  const { loaded } = await jobOf(front);

  for (const [index, spots] of ROUTE.entries()) {
    await Promise.all([front.walkTo(spots[0], 0.5), back.walkTo(spots[1], 0.5)]);
    await back.shoot(`carry-${index}`);
  }
  expect(await grips()).toEqual([grip, grip]);
  for (const { page } of movers) await page.keyboard.press("KeyE");
  await until(grips).toEqual([0, 0]);
  await until(async () => (await jobOf(front)).loaded).toBeGreaterThan(loaded);
  await back.page.keyboard.press("KeyO");
}

async function grabEnd(mover: Mover, side: number): Promise<void> {
  await mover.takePad();
  await mover.walkTo([side * 2.4, 2.5]);
  await mover.walkTo([side * 2.4, 4]);
  await mover.walkTo([side * 1.4, 4]);
  await until(async () => (await mover.self()).reach).toBeGreaterThan(0);
  await mover.shoot(`reach-${side}`);
  await mover.page.keyboard.press("KeyE");
  await until(async () => (await mover.self()).grip).toBeGreaterThan(0);
}

async function getPaid(movers: Mover[]): Promise<void> {
  const [first] = movers as [Mover];
  for (const { page } of movers) {
    await page.evaluate(() => {
      window.story = [];
      for (const type of ["level", "reconnecting", "closed"]) {
        window.game.client.on(type, () => window.story.push(type));
      }
    });
  }
  const { money, jobs } = await jobOf(first);
  await first.page.keyboard.press("KeyG");
  await until(() => jobOf(first)).toMatchObject({ phase: "leaving" });
  for (const [index, mover] of movers.entries()) await mover.shoot(`leaving-${index}`);

  for (const mover of movers) {
    await until(() => mover.page.evaluate(() => window.story)).toEqual(["level"]);
    await mover.seated();
    await until(() => jobOf(mover)).toMatchObject({ phase: "loading", jobs: jobs + 1 });
    const now = (await jobOf(mover)).money;
    expect(now).toBeGreaterThan(money);
    await until(() => mover.page.textContent("#money")).toContain(`$${now} `);
    await until(() => mover.hosted("player")).toHaveLength(2);
  }
  await first.shoot("next-level");
}

/** The page stays as it is, so its story goes on. */
async function retune(path: string, mover: Mover): Promise<void> {
  const source = readFileSync(path, "utf8");
  const seconds = async () => (await jobOf(mover)).seconds;
  writeFileSync(path, source.replace('"job_s": 150', '"job_s": 900'));
  await until(seconds).toBeGreaterThan(800);
  writeFileSync(path, source.replace('"job_s"', '"jobs_s"'));
  await until(() => mover.page.textContent("#build-error")).toContain("jobs_s");
  writeFileSync(path, source);
  await until(seconds).toBeLessThan(151);
  expect(new Set(await mover.page.evaluate(() => window.story))).toEqual(new Set(["level"]));
}

/** The last edit puts the number back, so that the binary has the rules that were recorded. */
async function timeEdits(path: string, mover: Mover): Promise<void> {
  const source = readFileSync(path, "utf8");
  expect(source).toContain(PAID_LINE);
  onTestFinished(() => writeFileSync(path, source));
  writeFileSync(path, source.replace(PAID_LINE, PAID_LINE.replace("4.0", "four")));
  await until(() => mover.page.textContent("#build-error")).toContain("cannot find value `four`");
  for (const number of ["4.5", "5.0", "4.0"]) {
    const reloaded = mover.page.waitForEvent("domcontentloaded", { timeout: REBUILD_MS });
    const savedMs = performance.now();
    writeFileSync(path, source.replace(PAID_LINE, PAID_LINE.replace("4.0", number)));
    await reloaded;
    await mover.seated();
    const seconds = (performance.now() - savedMs) / 1000;
    process.stdout.write(`From a save to playing: ${seconds.toFixed(1)} s\n`);
  }
}
