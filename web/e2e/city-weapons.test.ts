import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PATIENCE, browse, drawn, levelFile, playing, scene, serve, tempFolder } from "./stage";

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);

/** Plays a small level, with a loadout whose first item is in hand. */
async function play(fields: object, loadout: object[]) {
  const gameFile = join(tempFolder(), "rules.json");
  const rules = { arsenal: false, loadout };
  writeFileSync(gameFile, JSON.stringify({ version: 1, game: "city", rules }));
  const server = await serve("--level", levelFile(fields), "--game-file", gameFile);
  const page = await (await browse())(server.url);
  const id = await playing(page);
  const first = async (kind: string) => (await scene(page)).find((it) => it.kind === kind);
  return { page, first, self: () => drawn(page, id) };
}

test("a click takes the pointer, and the next ones shoot the dummy under the crosshair", async () => {
  // The camera looks over the right shoulder.
  const { page, first } = await play(
    { people: [{ role: "dummy", pos: [-0.7, 0, 4], yaw_deg: 180 }] },
    [
      { item: "pistol", slot: 0 },
      { item: "pistol_ammo", count: 3, slot: 1 },
    ],
  );
  const rounds = async () => (await first("belongings")).stacks[1] % 65_536;
  await page.waitForSelector("#crosshair.on-target[data-weapon=pistol]", { state: "attached" });
  await page.mouse.click(320, 200);
  await page.waitForFunction(() => document.pointerLockElement);
  const frames = await page.evaluate(() => window.tickhost.frames);
  await page.waitForFunction((before) => window.tickhost.frames > before + 5, frames);
  expect(await rounds()).toBe(3);

  await page.mouse.down();
  await until(rounds).toBe(0);
  await page.mouse.up();
  await until(async () => (await first("pedestrian")).health).toBe(40);
  await until(() => page.textContent("#hit-mark")).toMatch(/^[246]0$/);
  await page.waitForSelector("#crosshair.empty", { state: "attached" });
});

test("a rocket into a near wall hurts its shooter, who is shown from where", async () => {
  const boxes = [
    { pos: [0, -1, 0], size: [40, 2, 40] },
    { pos: [0, 2, 6], size: [20, 4, 1] },
  ];
  const { page, self } = await play({ boxes }, [
    { item: "launcher", slot: 0 },
    { item: "rocket", slot: 1 },
  ]);
  await until(self).toMatchObject({ aims: true });
  const sign = page.waitForFunction(() => {
    const arc = document.querySelector("#harm:not([hidden]) #harm-arc:not([hidden])");
    return arc?.style.rotate;
  });
  await page.keyboard.press("KeyT");
  expect(Math.abs(parseFloat(await (await sign).jsonValue()))).toBeLessThan(0.5);
  expect((await self()).health).toBeLessThan(100);
});
