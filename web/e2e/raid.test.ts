import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { PATIENCE, browse, playing, runBot, scene, serve, stopDrawing, tempFolder } from "./stage";

const ARENA = `
version: 1
arena: { floor: [{ shape: { circle: { radius: 16 } } }] }
bosses: { ogre: { at: [0, -8] } }
`;

/** Whoever stays where the party starts dies. Bots walk out. */
const SLAM = `${ARENA}
name: Drill
duration: 7
party: { at: [0, 0], tank_health: 100 }
sections: [{ name: Warm-up, at: 0 }, { name: The <b>slam</b>, at: 0.5 }]
mechanics:
  slam:
    name: Slam
    shape: { circle: { radius: 9 } }
    warn: 5
    on_hit: { damage: 500, avoidable: true }
timeline: [{ at: 1, cast: { name: Slam, time: 5 }, start: [slam] }]
strategies: { out: { rules: [{ when: { mechanic: slam }, do: { go: [0, 13] } }] } }
`;

/** Turns, chases and random picks all through, and nobody dies. */
const MEDLEY = `${ARENA}
name: Medley
duration: 22
party: { health: 1000, tank_health: 1000, regeneration: 3 }
choices: { corner: [37, 141, 253] }
mechanics:
  sweep:
    shape: { cone: { radius: 20, angle: 70 } }
    warn: 1
    repeat: { times: 19, every: 1, turn: 47 }
    on_hit: { damage: 7, start: [spark] }
  spark: { from: target, shape: { circle: { radius: 3 } }, warn: 0.7, on_hit: { damage: 1 } }
  gust: { target: { pick: random, count: 3 }, from: boss, warn: 2, on_hit: { knockback: -1.5 } }
timeline:
  - { at: 0, turn: $corner, follow: true, start: [sweep] }
  - { at: 4, start: [gust] }
  - { at: 11, start: [gust] }
  - { at: 17, start: [gust] }
strategies:
  laps:
    waypoints:
      - { at: 0, do: { go: [7, 3] } }
      - { at: 6, do: { go: [-6, 5] } }
      - { at: 12, do: { go: [2, -7] } }
      - { at: 18, do: { go: [0, 6] } }
`;

function encounterFile(text: string): string {
  const path = join(tempFolder(), "drill.yaml");
  writeFileSync(path, text);
  return path;
}

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);
const roomOf = async (page: Page) => (await scene(page)).find(({ kind }) => kind === "room");
const ownRaider = (page: Page) =>
  page.evaluate(() => window.tickhost?.entities().find(({ id }) => id === window.tickhost.focus));

/** The share of the picture that has the orange of an area to avoid. */
const orangeShare = (page: Page) =>
  page.evaluate(() => {
    const canvas = document.querySelector<HTMLCanvasElement>("#view")!;
    const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      count += Number(data[at] > data[at + 1] + 10 && data[at + 1] > data[at + 2]);
    }
    return count / (data.length / 4);
  });

test("two meet by a code, one stands in a telegraph and dies, and the review shows it", async () => {
  const flags = ["--no-default-room", "--record", tempFolder()];
  const server = await serve("--game", "raid", "--level", encounterFile(SLAM), ...flags);
  const open = await browse();
  const host = await open(server.url);
  await host.click("#play-private");
  await until(() => host.textContent("#room-code")).toMatch(/^\w{5}-\w{5}$/);
  await until(() => host.textContent("#encounter-name")).toBe("Drill");

  const guest = await open(server.url);
  const code = (await host.textContent("#room-code"))!;
  await guest.fill("#join-code", code.toLowerCase().replace("-", " ").replaceAll("0", "o"));
  await guest.click("#join-by-code");
  await guest.click("#claim-healer2");
  await until(() => ownRaider(guest)).toMatchObject({ slot: "healer2" });
  await until(() => host.isDisabled("#claim-healer2")).toBe(true);
  await until(() => guest.isDisabled("#pick-encounter")).toBe(true);
  await guest.keyboard.press("KeyP");
  await until(() => guest.textContent("#refusal")).toBe("Only the host can do that.");
  await guest.keyboard.press("Digit4");
  await until(() => ownRaider(guest)).toMatchObject({ control: "bot" });
  await stopDrawing(guest);

  const { id, slot } = await ownRaider(host);
  const calm = await orangeShare(host);
  await host.click("#start-pull");
  await until(() => host.textContent("#mistakes .death")).toContain("Slam");
  await until(() => host.textContent(`#party [data-slot=${slot}] .health`)).toBe("Dead");
  await until(() => host.textContent("#pull-banner")).toBe("Cleared");
  await host.waitForSelector("#review-pull");
  const address = (await host.getAttribute("#review-pull", "href"))!;
  await stopDrawing(host);

  // The telegraph is looked for here, where it holds still however slow the machine is.
  const review = await open(address);
  const section = review.locator("#review-list section", { hasText: "The <b>slam</b>" });
  await until(() => section.locator(".mistake span").allTextContents()).toEqual(["Slam", "Slam"]);
  await until(() => review.locator(`#tally [data-slot=${slot}] data`).allTextContents()).toEqual([
    "1",
    "1",
  ]);
  await section.locator(".death").click();
  await until(async () => (await roomOf(review))?.time).toBeCloseTo(5.9, 1);
  await until(() => orangeShare(review)).toBeGreaterThan(calm + 0.03);
  await until(() => review.locator("[data-sign=hit]").count()).toBe(1);
  await review.keyboard.press("Space");
  await until(async () => (await scene(review)).find((it) => it.id === id)?.control).toBe("dead");
  await until(() => orangeShare(review)).toBeLessThan(calm + 0.01);

  await review.click("#events-tab");
  await until(() => review.textContent("#marks")).toContain("died to Slam");
  expect(await review.locator("#marks span").allTextContents()).not.toContain("Burst");
});

test("Chromium and a native client that joins late agree on every hash of a pull", async () => {
  const server = await serve("--game", "raid", "--level", encounterFile(MEDLEY));
  const lockstep = async () => (await server.get("/health")).rooms[0].lockstep;
  const page = await (await browse())(server.url);
  await playing(page);
  await page.keyboard.press("Digit1");
  await until(() => page.textContent("#use-sprint time")).toMatch(/^\d+$/);
  await page.keyboard.press("Digit4");
  await page.click("#start-pull");
  await until(() => roomOf(page)).toMatchObject({ phase: "fight" });
  // A checkpoint from the middle of the fight, which only the page can have made.
  const { tick } = await server.get("/health");
  await until(async () => (await lockstep()).checkpoint_tick).toBeGreaterThan(Math.max(tick, 599));

  // Hashes are 5 s apart, so it stays for one after the pull's end.
  const leftS = Math.max(22 - (await roomOf(page)).time, 10);
  const report = await runBot(server.url, Math.ceil(leftS) + 7);
  await until(() => roomOf(page)).toMatchObject({ phase: "cleared" });
  expect(report).toMatchObject({ joined: 1, dropped: 0, resyncs: 0 });
  expect(report.hashes).toBeGreaterThanOrEqual(3);
  await until(async () => (await lockstep()).agreed_hashes).toBeGreaterThanOrEqual(
    report.hashes - 1,
  );
  expect(await lockstep()).toMatchObject({ desyncs: 0, last_desync: null });
  const stats = await page.evaluate(() => window.tickhost.stats());
  expect(stats.resyncs).toBe(0);
  expect(stats.hashes).toBeGreaterThan(report.hashes);
  await page.keyboard.press("KeyN");
  await until(() => page.textContent("#mode")).toBe("lockstep");
});

test("a dev page shows a saved file's fault, and rejoins in its slot once it is mended", async () => {
  const path = encounterFile(SLAM);
  const server = await serve("--game", "raid", "--dev", "--level", path);
  const page = await (await browse())(server.url);
  await page.click("#claim-tank2");
  await page.selectOption("#pick-section", "2");
  await until(() => roomOf(page)).toMatchObject({ section: 2 });

  writeFileSync(path, SLAM.replace("warn: 5", "<i>wran</i>: 5"));
  await page.waitForSelector("#dev-error");
  await until(() => page.textContent("#dev-error pre")).toContain("<i>wran</i>");
  expect(await page.textContent("#encounter-name")).toBe("Drill");

  writeFileSync(path, SLAM.replace("name: Drill", "name: Second drill"));
  await until(() => page.textContent("#encounter-name")).toBe("Second drill");
  await page.waitForSelector("#dev-error", { state: "hidden" });
  await until(() => ownRaider(page)).toMatchObject({ slot: "tank2" });
  await until(() => roomOf(page)).toMatchObject({ section: 2 });
});
