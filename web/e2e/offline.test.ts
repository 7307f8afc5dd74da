import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { PATIENCE, browse, playing, scene, serve, walk } from "./stage";

const FOLDER = "/some/folder/";

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);

/**
 * Serves the page's files from a folder, as any file server would, until the test ends. They come
 * from the binary, which embeds them. `refused` lists every other request.
 */
async function serveFiles() {
  const binary = await serve("--no-default-room");
  const refused: string[] = [];
  const server = createServer(async (request, response) => {
    const path = request.url!.split("?")[0];
    if (path !== FOLDER && !path.startsWith(`${FOLDER}assets/`)) {
      refused.push(path);
      return void response.writeHead(404).end("Not found");
    }
    const file = await fetch(`${binary.url}/${path.slice(FOLDER.length)}`);
    response.writeHead(file.status, { "content-type": file.headers.get("content-type")! });
    response.end(Buffer.from(await file.arrayBuffer()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`, refused };
}

test("with no server, the page plays each game by itself", async () => {
  const { url, refused } = await serveFiles();
  const page = await (await browse())(url);
  const sockets: string[] = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  const visit = (query: string) => page.goto(`${url}?quality=low&${query}`);
  const kind = async (name: string) => (await scene(page)).filter((it) => it.kind === name);

  await until(() => page.textContent("#serverless")).toBe("There is no server here.");
  await until(() => page.isVisible("#open-file")).toBe(true);
  await page.selectOption("#offline-game", "raid");
  await page.click("#play-offline");
  await until(() => page.url()).toMatch(/offline=raid&level=[^&]+&seed=\d+$/);
  await walk(page, await playing(page), "KeyA");
  await until(() => page.locator("#lobby-link, #invite-link, #lane, #identity").count()).toBe(0);
  await page.click("#start-pull");
  await until(() => kind("room")).toMatchObject([{ pulls: 1 }]);

  await visit("offline=city&level=test-crates");
  await walk(page, await playing(page), "KeyW");
  await page.keyboard.press("KeyN");
  await page.fill("#link-rtt", "200");
  await until(() => page.evaluate(() => window.tickhost.stats()?.rtt_ms)).toBeGreaterThan(150);

  await visit("offline=wilds&seed=1");
  await walk(page, await playing(page), "KeyW");
  await page.keyboard.press("Digit1");
  await until(() => kind("pet")).toHaveLength(1);

  await visit("offline=<b>chess</b>");
  await until(() => page.textContent("#screen-text")).toContain('no game "<b>chess</b>"');
  expect({ sockets, refused }).toEqual({ sockets: [], refused: [`${FOLDER}games`] });
});
