import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { PATIENCE, browse, exportPage, playing, scene, serve, tempFolder, walk } from "./stage";

const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);

/** Answers on a free port until the test ends, and gives its origin. */
async function listen(answer: RequestListener): Promise<string> {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Serves `files` under `FOLDER`, as any file server would. `refused` lists what it has not got. */
async function serveFiles() {
  const files = join(tempFolder(), "page");
  const refused: string[] = [];
  const origin = await listen(async (request, response) => {
    const path = new URL(request.url!, origin).pathname;
    const file = join(files, path.slice(FOLDER.length) || "index.html");
    const body = path.startsWith(FOLDER) && (await readFile(file).catch(() => false));
    if (body)
      return void response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(body);
    refused.push(path);
    response.writeHead(404).end("Not found");
  });
  return { origin, url: origin + FOLDER, files, refused };
}

/** As in a third party's frame, in a browser that blocks third parties' cookies. */
function blockStorage(): void {
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  }
}

test("with no server, the page plays each game by itself", async () => {
  const { url, files, refused } = await serveFiles();
  await exportPage(files);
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

test("in another site's frame, an export makes its start, and then finds its server", async () => {
  const { origin, url, files, refused } = await serveFiles();
  const server = await serve("--game", "raid", "--allowed-origins", origin);
  await exportPage(files, "--server", server.url, "--start", "offline=raid&quality=low");
  const host = await listen((_, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<iframe name="game" src="${url}index.html?v=123" width="600" height="360"></iframe>`),
  );
  const page = await (await browse())("about:blank");
  await page.addInitScript(blockStorage);
  await page.goto(host);
  const frame = await vi.waitUntil(() => page.frame("game"), PATIENCE);

  await frame.waitForSelector("#start-pull");
  expect(frame.url()).toMatch(/\?v=123&offline=raid&quality=low&level=/);
  await frame.click("#menu-button");
  await frame.click("#leave-offline");
  await frame.selectOption("#menu-game", "raid");
  await frame.click("#play-private");
  await frame.waitForSelector("#lobby-link");
  await until(() => frame.inputValue("#invite-link")).toContain(`${server.url}/?room=`);
  expect(refused).toEqual([]);

  // In Firefox this is the last chance to free the seat.
  await frame.evaluate(() => dispatchEvent(new Event("beforeunload")));
  await until(() => frame.getAttribute("body", "data-state")).toBe("closed");
});
