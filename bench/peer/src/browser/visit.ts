// Opens the page in a Chromium that has nothing cached.

import { existsSync } from "node:fs";
import { delimiter, extname, join } from "node:path";
import { chromium, type Request } from "playwright-core";

const FLAGS = [
  "--use-angle=swiftshader",
  "--allow-loopback-in-peer-connection",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
];

const SORTS: Record<string, string> = {
  ".wasm": "WASM module",
  ".js": "JavaScript",
  ".css": "Styles",
};

/** Runs in the page, and gives its clock's time in the first frame after the player was drawn. */
const DRAWS_SELF = `window.tickhost?.entities().some(({ id }) => id === window.tickhost.focus) && performance.now()`;

export interface Visit {
  /** By sort, up to the first frame. Files are as transferred, with their headers. */
  bytes: Record<string, number>;
  /** Both times are from the start of navigation. */
  downloaded_ms: number;
  first_frame_ms: number;
}

export async function visit(url: string): Promise<Visit> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
    const requests: Request[] = [];
    let welcome = 0;
    page.on("request", (it) => it.url().startsWith("http") && requests.push(it));
    // The welcome is by far the largest message. The rest are the traffic of play.
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => (welcome = Math.max(welcome, payload.length)));
    });
    await page.goto(`${url}/?quality=low`, { waitUntil: "commit" });
    const drawn = await page.waitForFunction(DRAWS_SELF, null, { timeout: 120_000 });
    const files = [...requests];

    const bytes: Visit["bytes"] = {};
    let lastMs = 0;
    for (const request of files) {
      const { responseHeadersSize, responseBodySize } = await request.sizes();
      const sort = sortOf(new URL(request.url()).pathname);
      bytes[sort] = (bytes[sort] ?? 0) + responseHeadersSize + responseBodySize;
      lastMs = Math.max(lastMs, request.timing().startTime + request.timing().responseEnd);
    }
    bytes["Welcome, with the level"] = welcome;
    return {
      bytes: Object.fromEntries(Object.entries(bytes).toSorted(([, a], [, b]) => b - a)),
      downloaded_ms: lastMs - files[0]!.timing().startTime,
      first_frame_ms: Number(await drawn.jsonValue()),
    };
  } finally {
    await browser.close();
  }
}

function sortOf(path: string): string {
  return path.startsWith("/levels/") ? "Level" : (SORTS[extname(path)] ?? "Page and other files");
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.TICKHOST_CHROMIUM ?? paths.find((it) => existsSync(it));
  if (!path) throw new Error("Install Chromium or Chrome, or set TICKHOST_CHROMIUM to its path.");
  return path;
}
