import { expect, test } from "vitest";
import { FLOOR, PATIENCE, browse, levelFile, playing, serve, stopDrawing } from "./stage";

const between = (least: number, most: number) => least + Math.random() * (most - least);

test("a private room's invite link brings a second page in", async () => {
  const [server, open] = [await serve("--no-default-room"), await browse()];
  const host = await open(server.url);
  await host.click("#play-private");
  await playing(host);
  await stopDrawing(host);
  expect(await server.get("/rooms")).toEqual({ rooms: [] });

  // As on plain HTTP, where there is no clipboard API.
  await host.evaluate(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    addEventListener("copy", () => (document.body.dataset.copied = `${getSelection()}`));
  });
  await host.keyboard.press("KeyM");
  await host.click("#copy-invite");
  const link = await host.inputValue("#invite-link");
  await expect.poll(() => host.getAttribute("body", "data-copied"), PATIENCE).toBe(link);
  await expect.poll(() => host.textContent("#copy-invite"), PATIENCE).toBe("Copied");

  const guest = await open(link);
  await playing(guest);
  await expect.poll(() => guest.textContent("#player-count"), PATIENCE).toBe("2 players");
});

test("a closed page finds a room through the menu, unless it is stale", async () => {
  const server = await serve("--level", "test-crates");
  const page = await (await browse())(`${server.url}/?room=nowhere`);
  await expect.poll(() => page.textContent("#screen-title"), PATIENCE).toBe("No such room");
  await page.click("#screen-menu");

  await page.route("**/matchmake", (route) => {
    const wish = route.request().postDataJSON();
    const sim_version = wish.sim_version.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
    return route.continue({ postData: { ...wish, sim_version } });
  });
  await page.click("#play");
  await expect
    .poll(() => page.textContent("#menu-status"), PATIENCE)
    .toMatch(/out of date.*Reload/);

  await page.click("#rooms button");
  await playing(page);
  await page.click("#menu-button");
  await expect.poll(() => page.textContent("#rooms li span"), PATIENCE).toMatch(/^1 \/ \d+$/);
});

test("a large level comes by its hash", async () => {
  // Random numbers do not compress, and what is deep under the floor is out of sight.
  const rubble = Array.from({ length: 5000 }, () => ({
    pos: [between(-9, 9), between(-90, -60), between(-9, 9)],
    size: [between(0.1, 0.2), between(0.1, 0.2), between(0.1, 0.2)],
  }));
  const server = await serve("--level", levelFile({ boxes: [FLOOR, ...rubble] }));
  const page = await (await browse())(server.url);
  await playing(page);
  const levelsFetched = async () => {
    const urls = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
    return urls.filter((url) => /\/levels\/\w+\.json$/.test(url));
  };
  await expect.poll(levelsFetched, PATIENCE).toHaveLength(1);
  await expect.poll(() => page.textContent("#level-name"), PATIENCE).toBe("Floor");
});
