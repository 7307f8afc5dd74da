import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  PATIENCE,
  browse,
  drawn,
  levelFile,
  playing,
  scene,
  serve,
  stopDrawing,
  tempFolder,
} from "./stage";

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);
const prompts = (page: Page) => () => page.locator("#prompt:visible p").allTextContents();
const first = async (page: Page, kind: string) =>
  (await scene(page)).find((it) => it.kind === kind);

/** Serves a small level, in which players start with $100 and no items. */
async function serveLevel(fields: object): Promise<string> {
  const gameFile = join(tempFolder(), "rules.json");
  const rules = { arsenal: false, start_cash: 100 };
  writeFileSync(gameFile, JSON.stringify({ version: 1, game: "city", rules }));
  return (await serve("--level", levelFile(fields), "--game-file", gameFile)).url;
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test("a player picks up a pistol, buys rounds with the mouse, and drops some with the keys", async () => {
  const items = [{ item: "pistol_ammo", count: 50, price: 3 }];
  const url = await serveLevel({
    pickups: [{ item: "pistol", pos: [0, 0, 0.3] }],
    stations: [{ sort: "shop", name: "<b>Guns</b>", pos: [0, 0, 1.5], yaw_deg: 180, items }],
  });
  const page = await (await browse())(url);
  const id = await playing(page);
  await until(prompts(page)).toEqual(["EPick upPistol"]);
  await press(page, "KeyE");
  await until(prompts(page)).toEqual(["EOpen<b>Guns</b>"]);
  await until(() => page.textContent("#in-hand")).toBe("Pistol");

  await press(page, "KeyE");
  await page.getByRole("button", { name: "10 for $30" }).click();
  await until(() => page.textContent("#purse")).toBe("$70");
  expect(await page.textContent("#stock small")).toBe("40 in stock, you have 10");
  await press(page, "Escape");
  await page.waitForSelector("#item-panel", { state: "hidden" });
  expect(await page.textContent("#item-bar .chosen .shots")).toBe("10");

  // To the rounds, down to the amount, and back up to them.
  await press(page, "Tab", "ArrowDown", "ArrowDown", "Digit4", "ArrowUp", "ArrowUp");
  await press(page, "Enter", "ArrowRight", "Enter");
  await until(() => first(page, "pickup")).toMatchObject({ count: 4 });
  await until(() => page.textContent("#item-bar .chosen .shots")).toBe("6");
  expect(await first(page, "belongings")).toMatchObject({ slot: 0 });
  await press(page, "Tab", "Digit4");
  await until(() => drawn(page, id)).toMatchObject({ hand: 0 });
});

test("a code that is hacked from a kiosk opens a door, and a wrong one does not", async () => {
  const url = await serveLevel({
    stations: [{ sort: "kiosk", hack: true, door: "the vault", pos: [-1.4, 0, 0], yaw_deg: 90 }],
    doors: [{ name: "the vault", keypad: true, pos: [-0.6, 0, 3], size: [1.2, 2.2] }],
  });
  const page = await (await browse())(url);
  await until(prompts(page)).toEqual(["EHackKiosk"]);
  await press(page, "KeyE");
  await page.waitForSelector("#work");
  const [code] = /\d{4}/.exec(await page.textContent("#notices p"));

  await page.keyboard.down("KeyW");
  await until(prompts(page)).toEqual(["EEnter the codeThe vault"]);
  await page.keyboard.up("KeyW");
  await press(page, "KeyE");
  await page.waitForSelector("#keypad");
  await page.keyboard.type(code === "1111" ? "2222" : "1111");
  await page.getByText("That is not the code.").waitFor();
  expect(await first(page, "door")).toMatchObject({ locked: true, openness: 0 });
  // The keypad takes no try for a moment after a wrong one.
  await page.waitForTimeout(2000);
  await page.keyboard.type(code);
  await until(async () => Math.abs((await first(page, "door")).openness)).toBe(1);
  expect(await page.isVisible("#item-panel")).toBe(false);
});

test("one player pulls another out of a car, and takes the wheel", async () => {
  const url = await serveLevel({
    spawns: [{ pos: [0, 0, 0.6] }, { pos: [0, 0, -0.6] }],
    cars: [{ pos: [-2, 0, 0], classes: ["sedan"] }],
  });
  const open = await browse();
  const victim = await open(url);
  const victimId = await playing(victim);
  await until(prompts(victim)).toContain("EGet inSedan");
  await press(victim, "KeyE");
  await until(() => first(victim, "vehicle")).toMatchObject({ driver: victimId });
  await stopDrawing(victim);

  const thief = await open(url);
  const thiefId = await playing(thief);
  await until(prompts(thief)).toContain("ECarjackSedan");
  await press(thief, "KeyE");
  await until(() => first(thief, "vehicle")).toMatchObject({ driver: thiefId });
  await until(() => drawn(thief, victimId)).toMatchObject({ ride: 0 });
});
