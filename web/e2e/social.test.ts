import { expect, test } from "vitest";
import { PATIENCE, browse, playing, positionOf, serve, stopDrawing } from "./stage";

const MARKUP = "<img src=x onerror=alert(1)> wasd mhn <b>j./</b>";

test("players chat in plain text, wave, and vote a third out", async () => {
  const [server, open] = [await serve("--level", "test-flat"), await browse()];
  const join = async () => {
    const page = await open(server.url);
    await playing(page);
    return page;
  };
  const bo = await join();
  await stopDrawing(bo);
  const cy = await join();
  await stopDrawing(cy);
  const ada = await join();

  const self = await playing(ada);
  const [x, , z] = await positionOf(ada, self);
  await ada.keyboard.press("Slash");
  await ada.keyboard.type(MARKUP);
  await ada.keyboard.down("KeyW");
  await ada.waitForTimeout(500);
  await ada.keyboard.up("KeyW");
  await ada.keyboard.press("Enter");
  await expect.poll(() => bo.textContent("#chat-log bdi"), PATIENCE).toBe(`${MARKUP}w`);
  expect(await bo.locator("#chat-log bdi *").count()).toBe(0);
  expect(
    await ada.locator("#menu, #help, #network, #players").filter({ visible: true }).count(),
  ).toBe(0);
  const after = await positionOf(ada, self);
  expect(Math.hypot(after[0] - x, after[2] - z)).toBeLessThan(0.1);

  await ada.keyboard.press("KeyJ");
  await ada.keyboard.press("KeyZ");
  await ada.locator("#emotes div", { hasText: "wave" }).waitFor();
  await stopDrawing(ada);
  await expect.poll(() => bo.textContent("#chat-log"), PATIENCE).toContain("wave");

  await ada.keyboard.press("Period");
  const seat = await cy.evaluate(() => window.tickhost.seat);
  // A click would wait for frames, which have stopped.
  await ada.press(`#players [name=kick-${seat}]`, "Enter");
  await expect.poll(() => bo.textContent("#vote"), PATIENCE).toContain("1 of 2 needed");
  await bo.keyboard.press("F1");
  await expect.poll(() => cy.textContent("#screen-text"), PATIENCE).toMatch(/voted you out/);
  await expect.poll(() => bo.textContent("#chat-log"), PATIENCE).toMatch(/voted out. Yes: .+, .+/);
});
