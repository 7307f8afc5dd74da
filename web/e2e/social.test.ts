import { expect, test } from "vitest";
import { PATIENCE, browse, playing, positionOf, serve, stopDrawing } from "./stage";

const MARKUP = "<img src=x onerror=alert(1)><b>hi</b>";
const GAME_KEYS = "mhnij./";

test("players chat in plain text, wave, and vote a third out", async () => {
  const [server, open] = [await serve("--level", "test-flat"), await browse()];
  const join = async () => {
    const page = await open(server.url);
    await stopDrawing(page);
    // With no first frame, the loading screen would go on moving.
    await page.evaluate(() => document.getElementById("screen-progress")?.remove());
    await expect.poll(() => page.evaluate(() => window.tickhost?.seat), PATIENCE).toBeDefined();
    return page;
  };
  const [bo, cy, ada] = [await join(), await join(), await open(server.url)];

  const self = await playing(ada);
  const [x, , z] = await positionOf(ada, self);
  await ada.keyboard.press("Slash");
  await ada.keyboard.insertText(MARKUP);
  await ada.keyboard.type(GAME_KEYS);
  await ada.keyboard.down("KeyW");
  await ada.waitForTimeout(500);
  await ada.keyboard.up("KeyW");
  await ada.keyboard.press("Enter");
  await expect.poll(() => bo.textContent("#chat-log bdi"), PATIENCE).toBe(`${MARKUP}${GAME_KEYS}w`);
  expect(await bo.locator("#chat-log bdi *").count()).toBe(0);
  expect(
    await ada
      .locator("#menu, #help, #network, #social-players, #item-panel")
      .filter({ visible: true })
      .count(),
  ).toBe(0);
  const after = await positionOf(ada, self);
  expect(Math.hypot(after[0] - x, after[2] - z)).toBeLessThan(0.1);
  await stopDrawing(ada);

  // A bubble is gone in seconds, and a busy machine may not look in time.
  await bo.evaluate(() => {
    const emotes = document.getElementById("social-emotes")!;
    const note = () => (document.body.dataset.bubble ||= emotes.textContent);
    new MutationObserver(note).observe(emotes, { childList: true });
  });
  await ada.keyboard.press("KeyJ");
  await ada.keyboard.press("KeyZ");
  await expect.poll(() => bo.getAttribute("body", "data-bubble"), PATIENCE).toContain("wave");

  await ada.keyboard.press("Period");
  const seat = await cy.evaluate(() => window.tickhost.seat);
  // A click would wait for frames, which have stopped.
  await ada.press(`#social-players [name=kick-${seat}]`, "Enter");
  await expect.poll(() => bo.textContent("#social-vote"), PATIENCE).toContain("1 of 2 needed");
  await bo.keyboard.press("F1");
  await expect.poll(() => cy.textContent("#screen-text"), PATIENCE).toMatch(/voted you out/);
  await expect.poll(() => bo.textContent("#chat-log"), PATIENCE).toMatch(/voted out. Yes: .+, .+/);
});
