import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { relayTo } from "./relay";
import { PATIENCE, browse, drawn, playing, positionOf, scene, serve, walk } from "./stage";

const stateOf = (page: Page) => page.getAttribute("body", "data-state");
const seatOf = (page: Page) => page.evaluate(() => [window.tickhost.seat, window.tickhost.focus]);

test("a page plays over a data channel, and over its WebSocket when that is cut", async () => {
  const server = await serve("--level", "test-crates", "--debug-commands");
  const relay = await relayTo(server.url);
  const page = await (await browse())(relay.url);
  const id = await playing(page);
  const seat = await seatOf(page);
  const lanes = async () => [
    await page.textContent("#lane"),
    ...(await server.clients()).map((client) => client.lane),
  ];
  await page.keyboard.press("KeyN");
  await expect.poll(lanes, PATIENCE).toEqual(["rtc", "rtc"]);
  await expect.poll(() => page.textContent("#clock"), PATIENCE).toMatch(/^\d\d:\d\d$/);

  // A long frame on a busy machine can cost the lane for a while, so one clean walk is enough.
  const tcpBytesOfWalk = async () => {
    const before = relay.bytes();
    await walk(page, id, "KeyS");
    return relay.bytes() - before;
  };
  await expect.poll(tcpBytesOfWalk, PATIENCE).toBeLessThan(100);

  const connections = relay.connections();
  await page.click("#cut-lane");
  await expect.poll(lanes, PATIENCE).toEqual(["ws", "ws"]);
  await expect.poll(() => page.textContent("#lane-reason"), PATIENCE).toMatch(/silent/);
  await walk(page, id, "KeyS");
  await expect.poll(() => seatOf(page), PATIENCE).toEqual(seat);
  expect(relay.connections()).toBe(connections);
  await expect.poll(lanes, PATIENCE).toEqual(["rtc", "rtc"]);
});

test("a page that loses its socket gets its seat and its body back", async () => {
  const server = await serve("--level", "test-crates");
  const relay = await relayTo(server.url);
  const page = await (await browse())(`${relay.url}/?lane=ws`);
  const id = await playing(page);
  const [seat, name] = [await seatOf(page), await page.textContent("#own-name")];
  const spawn = await positionOf(page, id);
  await walk(page, id, "KeyS");
  expect(await page.locator("#cut-lane").count()).toBe(0);

  relay.sever();
  await expect.poll(() => page.isVisible("#reconnecting"), PATIENCE).toBe(true);
  expect([await page.isVisible("#hud"), (await drawn(page, id))?.kind]).toEqual([true, "player"]);
  relay.mend();
  await expect.poll(() => stateOf(page), PATIENCE).toBe("playing");
  await walk(page, id, "KeyS");

  // The server still holds this socket open when the next one comes.
  const connections = relay.connections();
  relay.stall();
  await expect.poll(relay.connections, PATIENCE).toBeGreaterThan(connections);
  await expect.poll(() => stateOf(page), PATIENCE).toBe("playing");
  await walk(page, id, "KeyS");

  await expect.poll(() => seatOf(page), PATIENCE).toEqual(seat);
  expect(await page.textContent("#own-name")).toBe(name);
  const players = async () => (await scene(page)).filter(({ kind }) => kind === "player");
  await expect.poll(players, PATIENCE).toHaveLength(1);
  const depth = async () => (await drawn(page, id))?.pos[2];
  await expect.poll(depth, PATIENCE).toBeLessThan(spawn[2] - 2.5);
  await expect.poll(server.clients, PATIENCE).toMatchObject([{ name, lane: "ws" }]);
});
