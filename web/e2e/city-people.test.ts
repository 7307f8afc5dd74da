import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { FLOOR, PATIENCE, browse, drawn, levelFile, playing, serve, tempFolder } from "./stage";

const OLD_RECORDING = join(import.meta.dirname, "../../app/tests/recordings/city-v1.tkr");

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);

/** Plays a small level under `rules`. */
async function play(fields: object, rules: object) {
  const gameFile = join(tempFolder(), "rules.json");
  writeFileSync(gameFile, JSON.stringify({ version: 1, game: "city", rules }));
  const server = await serve("--level", levelFile(fields), "--game-file", gameFile);
  const page = await (await browse())(server.url);
  const id = await playing(page);
  const self = () => drawn(page, id);
  const prompts = () => page.locator("#prompt:visible span").allTextContents();
  const meter = async (name: string) => Number(await page.getAttribute(name, "aria-valuenow"));
  return { page, self, prompts, meter };
}

/** The mean red, green and blue of a band across the picture, between two shares of its height. */
function colorOf(page: Page, band: [number, number]): Promise<number[]> {
  return page.evaluate(([top, bottom]) => {
    const view = document.querySelector("#view");
    const pen = new OffscreenCanvas(16, 16).getContext("2d");
    pen.drawImage(
      view,
      0,
      view.height * top,
      view.width,
      view.height * (bottom - top),
      0,
      0,
      16,
      16,
    );
    const { data } = pen.getImageData(0, 0, 16, 16);
    const part = (offset) => data.filter((_, index) => index % 4 === offset);
    return [0, 1, 2].map((offset) => part(offset).reduce((sum, it) => sum + it, 0) / 256);
  }, band);
}

test("on a wet night a player climbs a ladder, walks off into lava, and comes back", async () => {
  const { page, self, prompts, meter } = await play(
    {
      boxes: [
        FLOOR,
        { pos: [0, 1, 1.8], size: [2, 2, 2] },
        { pos: [0, 0.15, 6.5], size: [8, 0.3, 7], look: "lava" },
        { pos: [0, 2, 8], size: [8, 4, 1] },
      ],
      ladders: [{ pos: [0, 0, 0.8], height: 2 }],
      furniture: [{ sort: "lamp", pos: [3, 0, -1], yaw_deg: -90 }],
    },
    { start_hour: 1, respawn_s: 3, weather: { script: [{ hour: 0, sky: "rain" }] } },
  );
  await until(() => page.textContent("#weather")).toBe("Rain");
  await until(prompts).toEqual(["Climb"]);
  // The sky is dark, and the ground under the lamp is bright and warm.
  await until(async () => Math.max(...(await colorOf(page, [0, 0.05])))).toBeLessThan(70);
  const [red, , blue] = await colorOf(page, [0.85, 1]);
  expect(red).toBeGreaterThan(Math.max(blue, 110));

  await page.keyboard.press("KeyE");
  await until(prompts).toEqual(["Let go", "Up and down"]);
  await page.keyboard.down("KeyW");
  // The lava is behind the wall.
  await until(() => page.textContent("#alert:visible")).toMatch(/^DeadBack in [1-3]$/);
  await page.keyboard.up("KeyW");
  expect((await self()).pos[2]).toBeGreaterThan(2.8);
  await until(() => meter("#health")).toBe(100);
  await until(() => page.isVisible("#alert")).toBe(false);
});

test("a player rides along, then takes the wheel, sounds the siren and boosts", async () => {
  const { page, self, prompts, meter } = await play(
    {
      boxes: [{ ...FLOOR, size: [20, 2, 2000] }],
      cars: [{ pos: [-2, 0, 0], classes: ["police"] }],
    },
    {},
  );
  await until(prompts).toEqual(["Get in", "Ride along"]);
  await page.keyboard.press("KeyG");
  await until(self).toMatchObject({ stance: "seated", place: expect.toSatisfy((it) => it > 0) });
  await until(() => page.textContent("#vehicle-name")).toBe("Police car");
  await until(prompts).toEqual(["Get out"]);
  await page.keyboard.press("KeyE");
  await until(prompts).toContain("Get in");
  await page.keyboard.press("KeyE");
  await until(self).toMatchObject({ stance: "seated", place: 0 });

  const { ride } = await self();
  await page.keyboard.press("KeyQ");
  await until(() => drawn(page, ride)).toMatchObject({ siren: true });
  await page.keyboard.down("KeyW");
  await page.keyboard.down("ShiftLeft");
  await until(() => meter("#boost")).toBeLessThan(90);
  await until(async () => Number(await page.textContent("#speed"))).toBeGreaterThan(40);
  expect(await drawn(page, ride)).toMatchObject({ siren: true });
});

test("a recording from before health and weather is drawn, with no word of either", async () => {
  const folder = tempFolder();
  copyFileSync(OLD_RECORDING, join(folder, "old.tkr"));
  const server = await serve("--no-default-room", "--record", folder);
  const [{ id, last_tick }] = (await server.get("/replays")).replays;
  const page = await (await browse())(`${server.url}/?replay=${id}&tick=${last_tick - 60}`);
  await until(() => page.isVisible("#speedometer")).toBe(true);
  expect(await page.textContent("#vehicle-name")).toBe("Compact");
  expect(await page.locator("#alert:visible, .city-meter:visible, #plain").count()).toBe(0);
  // The sky is blue.
  await until(async () => (await colorOf(page, [0, 0.05]))[2]).toBeGreaterThan(200);
});
