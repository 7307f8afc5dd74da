import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { PATIENCE, browse, playing, serve, stopDrawing } from "./stage";

const SECRET = "a-room-secret-that-is-long-enough";
const NAME = "Ada";

const until = <T>(read: () => Promise<T>) => expect.poll(read, PATIENCE);

/** The width in pixels that a plot's lines cover. Its grid is grey, and its labels are pale. */
function drawnWidth(canvas: HTMLCanvasElement): number {
  const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
  const columns = new Set<number>();
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue, alpha] = data.subarray(at, at + 4);
    const colour = Math.max(red, green, blue) - Math.min(red, green, blue);
    if (alpha > 100 && colour > 80) columns.add((at / 4) % canvas.width);
  }
  return columns.size;
}

async function unlock(page: Page, secret: string): Promise<void> {
  await page.fill("#secret", secret);
  await page.keyboard.press("Enter");
}

async function tabOpenedBy(page: Page, button: string): Promise<Page> {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), page.click(button)]);
  return tab;
}

test("an operator watches a player, removes them, closes their room and drains", async () => {
  const server = await serve("--level", "test-crates", "--room-secret", SECRET);
  const post = async (path: string, body: object) => {
    const headers = { authorization: `Bearer ${SECRET}` };
    const init = { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(server.url + path, init)).json();
  };
  const { id } = await post("/rooms", { level: "test-crates", join: "token" });
  const { token } = await post(`/rooms/${id}/seats`, { account: "u1", name: NAME });
  const open = await browse();
  const player = await open(`${server.url}/?room=${id}&token=${token}&lane=ws`);
  const body = await playing(player);
  await stopDrawing(player);

  const page = await open(`${server.url}/admin`);
  await unlock(page, "wrong");
  await until(() => page.textContent("#refusal")).toMatch(/not this server's room secret/);
  await unlock(page, SECRET);
  await until(() => page.textContent("#status")).toBe("Live");
  await page.reload();
  const rooms = () => page.locator("#rooms td.name").allTextContents();
  await until(rooms).toEqual(["default", id]);
  expect(await page.isDisabled("#rooms tr[aria-current] .close")).toBe(true);
  const fetched = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  expect(fetched.filter((url) => url.includes(SECRET) || /assets\/(?!admin)/.test(url))).toEqual(
    [],
  );

  await page.getByRole("button", { name: id, exact: true }).click();
  await until(() => page.textContent("#players td.name")).toBe(NAME);
  expect(await page.textContent("#players td.lane")).toBe("ws");
  await until(() => page.textContent("#players td.rtt")).toMatch(/^\d+ ms$/);
  await until(() => page.textContent("#players td.snapshot-loss")).toMatch(/^[\d.]+%$/);
  await page.focus("#players .remove");
  for (const plot of ["#step-plot", "#down-plot", "#up-plot"]) {
    await until(() => page.locator(`${plot} canvas`).evaluate(drawnWidth)).toBeGreaterThan(20);
    await until(() => page.textContent(`${plot} .u-legend`)).toMatch(/\d (ms|kB\/s)/);
  }
  expect(await page.locator("#players .remove:focus").count()).toBe(1);

  const spectator = await tabOpenedBy(page, "#players .follow");
  expect(await playing(spectator)).toBe(body);
  await stopDrawing(spectator);
  expect(await spectator.evaluate(() => JSON.stringify(sessionStorage))).not.toContain(SECRET);
  await until(() => page.textContent("#rooms tr[aria-current] .spectators")).toBe("1");
  expect(await page.textContent("#rooms tr[aria-current] .players")).toMatch(/^1 \//);

  await page.click("#players .remove");
  await page.click("#cancel");
  await page.click("#players .remove");
  expect(await page.textContent("#question")).toBe(`Remove ${NAME}?`);
  expect(await player.getAttribute("body", "data-state")).toBe("playing");
  await page.click("#proceed");
  await until(() => player.textContent("#screen-code")).toContain("4403");
  await until(() => page.textContent("#players .empty")).toMatch(/^Nobody/);

  await page.click("#rooms tr[aria-current] .close");
  await page.click("#proceed");
  await until(() => spectator.textContent("#screen-code")).toContain("4404");
  await until(rooms).toEqual(["default"]);

  const watcher = await tabOpenedBy(page, "#rooms .spectate");
  await until(() => page.textContent("#rooms td.spectators")).toBe("1");
  await watcher.close();

  await page.click("#drain");
  await page.click("#proceed");
  await until(() => page.textContent("#alert")).toMatch(/did not answer.*has probably exited/);
  expect(await server.exited).toBe(0);
});

test("the operator's page says when the server has no room secret", async () => {
  const page = await (await browse())(`${(await serve("--no-default-room")).url}/admin`);
  await until(() => page.textContent("#alert")).toMatch(/no room secret/);
  expect(await page.isVisible("#secret")).toBe(false);
});
