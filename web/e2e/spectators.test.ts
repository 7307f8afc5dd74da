import { expect, test } from "vitest";
import { relayTo } from "./relay";
import { PATIENCE, browse, drawn, playing, positionOf, serve, walk } from "./stage";

test("someone who finds the room full watches it, through a drop", async () => {
  const [server, open] = [await serve("--level", "test-crates", "--seats", "1"), await browse()];
  const player = await open(server.url);
  const id = await playing(player);
  const relay = await relayTo(server.url);
  const page = await open(`${relay.url}/?lane=ws`);
  await page.click("#watch-instead");
  expect(await playing(page)).toBe(id);
  const listed = async () => (await server.get("/rooms")).rooms;
  await expect.poll(listed, PATIENCE).toMatchObject([{ players: 1, spectators: 1 }]);

  await page.keyboard.press("KeyI");
  const fields = () => page.locator("#fields dt").allTextContents();
  await expect.poll(fields, PATIENCE).toContain("stance");
  expect(await fields()).not.toContain("prompt");

  await page.keyboard.press("KeyC");
  await expect.poll(() => page.inputValue("#camera"), PATIENCE).toBe("free");
  const name = await player.textContent("#own-name");
  await expect.poll(() => page.locator(".name-tag").allTextContents(), PATIENCE).toEqual([name]);

  relay.sever();
  await expect.poll(() => page.isVisible("#reconnecting"), PATIENCE).toBe(true);
  relay.mend();
  const [, , z] = await positionOf(player, id);
  await walk(player, id, "KeyS");
  await expect.poll(async () => (await drawn(page, id))?.pos[2], PATIENCE).toBeLessThan(z - 0.5);

  await player.keyboard.press("KeyM");
  await player.click("#rooms .watch");
  await expect.poll(listed, PATIENCE).toMatchObject([{ players: 0, spectators: 2 }]);
});
