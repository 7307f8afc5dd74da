import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test, vi } from "vitest";
import {
  PATIENCE,
  browse,
  drawn,
  playing,
  record,
  scene,
  serve,
  stopDrawing,
  tempFolder,
} from "./stage";

const SECRET = "a-room-secret-of-many-characters";

const tickOf = (page: Page) => page.evaluate(() => window.tickhost?.tick);
const isPlaying = (page: Page) => page.getAttribute("#toggle-play", "aria-pressed");
const rowsOf = (page: Page) => page.locator("#recordings li").allTextContents();

/** Notes what is copied, as on plain HTTP, where there is no clipboard API. */
async function copyLink(page: Page): Promise<string> {
  await page.evaluate(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    addEventListener("copy", () => (document.body.dataset.copied = `${getSelection()}`));
  });
  await page.click("#copy-tick");
  return vi.waitUntil(() => page.getAttribute("body", "data-copied"), PATIENCE);
}

test("a recording is listed, played, stepped, inspected and linked to", async () => {
  const folder = tempFolder();
  await record(join(folder, "a.tkr"));
  writeFileSync(join(folder, "junk.tkr"), "This is no recording, but it is long enough to be one.");
  const server = await serve("--no-default-room", "--record", folder);
  const page = await (await browse())(server.url);
  await page.click("#menu-turn");
  await expect.poll(() => rowsOf(page), PATIENCE).toHaveLength(2);
  const { replays } = await server.get("/replays");
  const [good, bad] = [true, false].map((it) => replays.find((row) => !row.reason === it));
  expect(await page.textContent(`[data-id="${bad.id}"] .problem`)).toContain(bad.reason.slice(1));
  expect(await page.locator("#recordings button").count()).toBe(1);

  await page.click("#recordings button");
  await playing(page);
  await expect.poll(() => tickOf(page), PATIENCE).toBeGreaterThan(20);
  await page.selectOption("#replay-speed", "8");
  await expect.poll(() => tickOf(page), PATIENCE).toBeGreaterThan(good.last_tick - 5);
  await expect.poll(() => isPlaying(page), PATIENCE).toBe("false");

  const { notes } = await server.get(`/replays/${good.id}/timeline`);
  const crash = notes.find((note) => note.event?.crash);
  await page.click("#events-tab");
  await page.click("#marks .event .jump");
  await expect.poll(() => tickOf(page), PATIENCE).toBe(crash.view_tick);
  await page.keyboard.press("Period");
  await expect.poll(() => tickOf(page), PATIENCE).toBeGreaterThan(crash.view_tick);
  await page.keyboard.press("Comma");
  await expect.poll(() => tickOf(page), PATIENCE).toBe(crash.view_tick);

  // Its letters are shortcuts too.
  const label = "<b>mark</b> flick";
  await page.locator("#bookmark-label").pressSequentially(label);
  await page.keyboard.press("Enter");
  const own = () => page.locator("#marks .own span").allTextContents();
  await expect.poll(own, PATIENCE).toEqual([label]);
  await page.keyboard.press("BracketLeft");
  await expect.poll(() => tickOf(page), PATIENCE).toBeLessThan(crash.view_tick);
  await page.keyboard.press("BracketRight");
  await expect.poll(() => tickOf(page), PATIENCE).toBe(crash.view_tick);

  const crate = (await scene(page)).find(({ kind }) => kind === "crate");
  await page.keyboard.press("KeyI");
  await page.selectOption("#inspected", `${crate.id}`);
  const pos = () => page.locator("#fields dt:text-is('pos') + dd").textContent();
  const written = crate.pos.map((value) => Number(value.toFixed(3))).join(", ");
  await expect.poll(pos, PATIENCE).toBe(written);

  // The camera flies to the crate, which puts it in the middle of the picture.
  await page.click("#visit");
  await expect.poll(() => page.inputValue("#camera"), PATIENCE).toBe("free");
  await page.selectOption("#inspected", { index: 0 });
  await page.keyboard.press("KeyI");
  await page.mouse.click(320, 200);
  await expect.poll(() => page.inputValue("#inspected"), PATIENCE).toBe(`${crate.id}`);

  await page.selectOption("#camera", "2");
  const link = await copyLink(page);
  expect(link).toBe(`${server.url}/?replay=${good.id}&tick=${crash.view_tick}&seat=2`);
  await page.goto(`${link}&quality=low`);
  const followed = await playing(page);
  await expect.poll(() => tickOf(page), PATIENCE).toBe(crash.view_tick);
  await expect.poll(async () => (await drawn(page, followed))?.seat, PATIENCE).toBe(2);
  await page.keyboard.press("KeyL");
  await expect.poll(own, PATIENCE).toEqual([label]);
  expect(await isPlaying(page)).toBe("false");

  // As if the recording were of a game that this page has never heard of.
  await page.route(`**/replays/${good.id}`, async (route) => {
    const manifest = await (await route.fetch()).json();
    await route.fulfill({ json: { ...manifest, game: "<i>golf</i>" } });
  });
  await page.reload();
  await playing(page);
  await expect.poll(() => page.textContent("#plain"), PATIENCE).toMatch(/<i>golf<\/i>.*crate/);
});

test("a file from disk plays in place of a room, on a server that records nothing", async () => {
  const path = join(tempFolder(), "mine.tkr");
  await record(path);
  const server = await serve("--level", "test-crates");
  const page = await (await browse())(server.url);
  await playing(page);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["not a recording at all"], "junk.tkr"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect.poll(() => page.textContent("#screen-title"), PATIENCE).toMatch(/cannot be played/);
  await expect.poll(server.clients, PATIENCE).toEqual([]);

  await page.click("#screen-menu");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open-file")]);
  await chooser.setFiles(path);
  await expect.poll(() => tickOf(page), PATIENCE).toBeGreaterThan(10);
  await page.locator("#scrub").fill("1400");
  await expect.poll(() => tickOf(page), PATIENCE).toBeGreaterThanOrEqual(1400);
  await expect.poll(() => page.textContent("#player-count"), PATIENCE).toBe("3 players");
  await expect.poll(() => page.locator("#pins .event").count(), PATIENCE).toBeGreaterThan(0);
});

test("a private room's recording takes its link or the secret, and grows while it is live", async () => {
  const flags = ["--no-default-room", "--level", "test-crates", "--room-secret", SECRET];
  const server = await serve(...flags, "--record", tempFolder());
  const headers = { authorization: `Bearer ${SECRET}` };
  const body = JSON.stringify({ game: "city", level: "test-crates", private: true });
  const { id } = await (
    await fetch(`${server.url}/rooms`, { method: "POST", headers, body })
  ).json();
  const open = await browse();
  const player = await open(`${server.url}/?room=${id}`);
  await playing(player);
  await stopDrawing(player);
  const recorded = async () => (await server.get(`/replays?room=${id}`)).replays[0]?.last_tick;
  await expect.poll(recorded, PATIENCE).toBeGreaterThan(0);
  await player.keyboard.press("KeyM");
  await player.click("#menu-turn");
  await expect
    .poll(() => rowsOf(player), PATIENCE)
    .toEqual([expect.stringMatching(/Live.*Private/)]);

  const page = await open(`${server.url}/?replays=1`);
  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(request.url()));
  await expect.poll(() => page.textContent("#recordings-status"), PATIENCE).toMatch(/none/);
  await page.fill("#room-secret", "a guess");
  await page.click("#unlock");
  await expect.poll(() => page.textContent("#secret-status"), PATIENCE).toMatch(/secret/);
  await page.locator("#room-secret").pressSequentially(SECRET);
  await page.click("#unlock");
  await page.click("#recordings button");
  await page.waitForFunction(() => window.tickhost?.tick !== undefined);
  const end = await recorded();
  await page.keyboard.press("End");
  await expect.poll(() => tickOf(page), PATIENCE).toBeGreaterThan(end);
  expect([await page.isVisible("#replay-live"), await page.isVisible("#download")]).toEqual([
    true,
    false,
  ]);
  expect(await copyLink(page)).toContain(`room=${id}`);

  await fetch(`${server.url}/rooms/${id}`, { method: "DELETE", headers });
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const [{ bytes }] = (await server.get(`/replays?room=${id}`)).replays;
  expect(readFileSync(await download.path())).toHaveLength(bytes);
  expect(addresses.filter((url) => url.includes(SECRET))).toEqual([]);
});
