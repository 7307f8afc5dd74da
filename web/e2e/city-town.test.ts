import { expect, test } from "vitest";
import { PATIENCE, browse, levelFile, playing, scene, serve } from "./stage";

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);
const boxes = [{ pos: [0, -1, 0], size: [120, 2, 120] }];

async function play(fields: object) {
  const server = await serve("--level", levelFile({ boxes, ...fields }), "--debug-commands");
  const page = await (await browse())(server.url);
  await playing(page);
  return page;
}

test("debug buttons set the stars and bring a chaser, whom the overlay follows", async () => {
  const page = await play({ credit: "© OpenStreetMap contributors" });
  const chasers = async () => (await scene(page)).filter((it) => it.role === "chaser").length;
  expect(await page.innerText("#level-credit")).toBe("© OpenStreetMap contributors");
  await page.keyboard.press("KeyN");
  await page.keyboard.press("KeyO");

  await page.click("#foot-chaser-easy");
  await until(() => page.innerText("#minds")).toMatch(/Chaser: \w+, after /);
  await page.click("#clear-chasers");
  await until(chasers).toBe(0);

  await page.click("#set-stars-2");
  await until(() => page.locator("#stars:not([hidden]) .lit").count()).toBe(2);
  await page.click("#set-stars-0");
  await page.waitForSelector("#stars", { state: "hidden" });
});

test("a trespasser who walks into a camera's view is seen, and the alarm is raised", async () => {
  const page = await play({
    zones: [{ sort: "guarded", pos: [0, 0, 0], size: [100, 6, 100] }],
    cameras: [{ pos: [0, 3, 1], sweep_deg: 5 }],
  });
  await page.waitForSelector("#cover.hidden");
  expect(await page.isHidden("#alarm")).toBe(true);

  await page.keyboard.down("KeyW");
  await page.waitForSelector("#cover.seen");
  await page.keyboard.up("KeyW");
  await page.waitForSelector("#alarm");
  await until(() => page.textContent(".sentry-mark")).toBe("!");
  await until(() => page.textContent("#tallies")).toMatch(/sightings? · 1 alarm · 0 kills/);
});
