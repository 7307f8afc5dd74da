import { writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { PATIENCE, browse, drawn, levelFile, playing, scene, serve, walk } from "./stage";

test("one page drives at 150 ms, and the other sees it move", async () => {
  const [server, open] = [await serve("--level", "test-crates"), await browse()];
  const driver = await open(`${server.url}/?rtt=150`);
  const id = await playing(driver);
  const watcher = await open(server.url);
  await playing(watcher);
  const name = await driver.textContent("#own-name");
  await expect.poll(() => watcher.locator(".name-tag").allTextContents(), PATIENCE).toContain(name);

  await driver.keyboard.down("KeyW");
  await expect.poll(async () => (await drawn(driver, id))?.prompt, PATIENCE).toBe("get_in");
  await driver.keyboard.press("KeyE");
  await expect.poll(async () => (await drawn(watcher, id))?.stance, PATIENCE).toBe("seated");
  const ride = await vi.waitUntil(async () => (await drawn(watcher, id))?.ride, PATIENCE);
  await expect.poll(async () => (await drawn(watcher, ride))?.pos[2], PATIENCE).toBeGreaterThan(45);
  await driver.keyboard.up("KeyW");

  // The wall of crates stood at 36 m.
  const scattered = async () =>
    (await scene(watcher)).some((it) => it.kind === "crate" && it.pos[2] > 40);
  await expect.poll(scattered, PATIENCE).toBe(true);
  const stats = () => driver.evaluate(() => window.tickhost.stats());
  await expect.poll(async () => (await stats())?.rtt_ms, PATIENCE).toBeGreaterThan(140);
  await expect.poll(async () => (await stats())?.predicted, PATIENCE).toBeGreaterThanOrEqual(2);

  await driver.keyboard.press("KeyN");
  await expect.poll(() => driver.inputValue("#link-rtt"), PATIENCE).toBe("150");
  await driver.goto("about:blank");
  await expect.poll(() => drawn(watcher, id), PATIENCE).toBeUndefined();

  server.stop();
  await expect.poll(() => watcher.textContent("#screen-text"), PATIENCE).toMatch(/restarting/i);
});

test("a level's name stays text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const server = await serve("--level", levelFile({ name }));
  const page = await (await browse())(server.url);
  await playing(page);
  await expect.poll(() => page.textContent("#level-name"), PATIENCE).toBe(name);
});

test("a glTF model is a level to walk on", async () => {
  const corners = new Float32Array([-40, 2, -40, 0, 2, 60, 40, 2, -40]);
  const uri = `data:application/octet-stream;base64,${Buffer.from(corners.buffer).toString("base64")}`;
  const bounds = { min: [-40, 2, -40], max: [40, 2, 60] };
  const model = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0 }, { name: "spawn", translation: [0, 2, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", ...bounds }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri, byteLength: 36 }],
  };
  const path = levelFile({}).replace("level.json", "island.gltf");
  writeFileSync(path, JSON.stringify(model));

  const page = await (await browse())((await serve("--level", path)).url);
  const id = await playing(page);
  await walk(page, id, "KeyW");
  await expect.poll(async () => (await drawn(page, id))?.pos[1], PATIENCE).toBeCloseTo(2, 1);
  await expect.poll(() => page.textContent("#level-name"), PATIENCE).toBe("Island");
});
