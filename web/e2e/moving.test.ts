import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { PATIENCE, browse, playing, positionOf, serve, walk } from "./stage";

const SECRET = "a-room-secret-that-is-long-enough";

/** What a page has shown since `witness`. */
interface Seen {
  states: string[];
  lanes: string[];
  fewestEntities: number;
  /** The furthest that the player's body has been drawn from where it stood. */
  driftM: number;
}

/** Runs in the page. It sees every frame and every label, however brief. */
function witness(): Seen {
  const { tickhost } = window;
  const own = () => tickhost.entities().find(({ id }) => id === tickhost.focus);
  const [x, y, z] = own().pos;
  const seen: Seen = { states: [], lanes: [], fewestEntities: Infinity, driftM: 0 };
  const note = () => {
    const [state, lane] = [
      document.body.dataset.state,
      document.querySelector("#lane").textContent,
    ];
    if (seen.states.at(-1) !== state) seen.states.push(state);
    if (seen.lanes.at(-1) !== lane) seen.lanes.push(lane);
  };
  const changes = { attributes: true, characterData: true, childList: true, subtree: true };
  new MutationObserver(note).observe(document.body, changes);
  note();
  const frame = () => {
    const pos = own()?.pos;
    const awayM = pos ? Math.hypot(pos[0] - x, pos[1] - y, pos[2] - z) : Infinity;
    seen.driftM = Math.max(seen.driftM, awayM);
    seen.fewestEntities = Math.min(seen.fewestEntities, tickhost.entities().length);
    requestAnimationFrame(frame);
  };
  frame();
  return seen;
}

const seatOf = (page: Page) => page.evaluate(() => window.tickhost.seat);

test("a page follows its room to another server", async () => {
  const flags = ["--level", "test-crates", "--room-secret", SECRET];
  const second = await serve(...flags);
  const first = await serve(...flags, "--drain-to", second.url);
  const open = await browse();
  const page = await open(first.url);
  const id = await playing(page);
  const [seat, name] = [await seatOf(page), await page.textContent("#own-name")];
  await page.keyboard.press("KeyN");
  await expect.poll(first.clients, PATIENCE).toMatchObject([{ name, lane: "rtc" }]);
  // Away from the spawn, so that a fresh body could not pass for this one.
  await walk(page, id, "KeyS");
  await expect.poll(() => page.textContent("#lane"), PATIENCE).toBe("rtc");
  const entities = await page.evaluate(() => window.tickhost.entities().length);
  const witnessed = await page.evaluateHandle(witness);

  first.drain();
  expect(await first.exited).toBe(0);
  await expect.poll(second.clients, PATIENCE).toMatchObject([{ seat, name, lane: "rtc" }]);
  await expect.poll(() => page.textContent("#lane"), PATIENCE).toBe("rtc");
  const seen = await witnessed.jsonValue();
  expect(seen.lanes.slice(0, 3)).toEqual(["rtc", "ws", "rtc"]);
  expect(seen.fewestEntities).toBe(entities);
  expect(seen.driftM).toBeLessThan(0.3);
  expect([await seatOf(page), await page.textContent("#own-name")]).toEqual([seat, name]);

  const [, , depth] = await positionOf(page, id);
  await walk(page, id, "KeyS");
  expect((await witnessed.jsonValue()).states).toEqual(["playing"]);

  // A spectator predicts nothing, so it draws what the second server has.
  const spectator = await open(`${second.url}/?spectate=1&seat=${seat}`);
  expect(await playing(spectator)).toBe(id);
  expect((await positionOf(spectator, id))[2]).toBeLessThan(depth - 0.8);
});
