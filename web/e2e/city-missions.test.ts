import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { FLOOR, PATIENCE, browse, levelFile, playing, serve, tempFolder } from "./stage";

const SECRET = "a-room-secret-that-is-long-enough";
const RUN_TOKEN = "for-this-run";
const BUNDLED = JSON.parse(
  readFileSync(
    resolve(import.meta.dirname, "../../games/city/levels/main-riverside.game.json"),
    "utf8",
  ),
);

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);
const texts = (page: Page, selector: string) => () => page.locator(selector).allTextContents();

/** The flags for a bundled mission whose places are moved to a small level. */
function flagsFor(id: string, places: object, walls: object[] = [], more = {}): string[] {
  const mission = BUNDLED.missions.find((it: { id: string }) => it.id === id);
  const gameFile = join(tempFolder(), "rules.json");
  const missions = [{ ...mission, places, ...more }];
  const rules = { arsenal: false, start_cash: 0 };
  const game = { version: 1, game: "city", rules, items: BUNDLED.items, missions };
  writeFileSync(gameFile, JSON.stringify(game));
  return ["--level", levelFile({ boxes: [FLOOR, ...walls] }), "--game-file", gameFile];
}

/** A backend on loopback that answers 503 until it is told otherwise, and keeps what it is sent. */
async function mockBackend() {
  const posts: { status: number; key: unknown; authorization: unknown; body: unknown }[] = [];
  const backend = { url: "", status: 503, posts };
  const server = createServer(async (request, response) => {
    const { authorization, "idempotency-key": key } = request.headers;
    const body = await json(request).catch(() => undefined);
    posts.push({ status: backend.status, key, authorization, body });
    response.writeHead(backend.status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  backend.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/results`;
  return backend;
}

async function holdUntil(page: Page, key: string, done: () => Promise<unknown>): Promise<void> {
  await page.keyboard.down(key);
  await done();
  await page.keyboard.up(key);
}

/** Fetches the briefcase from straight ahead and backs home with it, which gives these scores. */
async function carryHome(page: Page, scores: string[]): Promise<void> {
  await holdUntil(page, "KeyW", () =>
    until(texts(page, "#prompt:visible p")).toEqual(["EPick upBriefcase"]),
  );
  await page.keyboard.press("KeyE");
  await until(() => page.textContent("#in-hand")).toBe("Briefcase");
  await holdUntil(page, "KeyS", () => until(texts(page, "#teams output")).toEqual(scores));
}

test("two pages play a versus run, whose result outlasts its backend and its server", async () => {
  const backend = await mockBackend();
  // The briefcase lies in the corner of a pen, so that a slow page cannot walk past it or its base.
  const places = {
    red_base: { pos: [0, 0, -3.5], radius: 1.5 },
    blue_base: { pos: [3.5, 0, 0], radius: 1.5, yaw_deg: -90 },
    middle: { pos: [0, 0, 0] },
  };
  const walls = [
    ...[0.4, -4.2].map((z) => ({ pos: [2, 0.5, z + 0.1], size: [6, 1, 0.2] })),
    ...[-0.6, 4].map((x) => ({ pos: [x + 0.1, 0.5, -2], size: [0.2, 1, 6] })),
  ];
  const flags = [
    ...flagsFor("snatch", places, walls, { name: "One briefcase" }),
    "--room-secret",
    SECRET,
  ];
  flags.push("--run-webhook", backend.url, "--saves", join(tempFolder(), "saves.sqlite"));
  const server = await serve(...flags);
  const post = async (path: string, body: object) => {
    const headers = { authorization: `Bearer ${SECRET}` };
    const init = { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(server.url + path, init);
    const answer = await response.json();
    expect(response.status, JSON.stringify(answer)).toBe(201);
    return answer;
  };
  const roster = [
    { account: "u1", name: "Ada", team: "red" },
    { account: "u2", name: "Bea", team: "blue" },
  ];
  const run = { mission: "snatch", roster, token: RUN_TOKEN, countdown_s: 1 };
  const { id } = await post("/rooms", { run });
  const open = await browse();
  const enter = async ({ account, name }: (typeof roster)[number]) => {
    const { token } = await post(`/rooms/${id}/seats`, { account, name });
    const page = await open(`${server.url}/?room=${id}&token=${token}&lane=ws`);
    await playing(page);
    return page;
  };

  const red = await enter(roster[0]);
  await red.waitForSelector("#held");
  const blue = await enter(roster[1]);
  await until(texts(blue, "#objectives li")).toEqual(["Carry the briefcase to your base"]);
  expect(await texts(blue, "#teams li")()).toEqual(["redAda0", "blueBea0"]);
  await carryHome(blue, ["0", "1"]);
  await carryHome(red, ["1", "1"]);
  await carryHome(red, ["2", "1"]);
  await until(texts(red, "#mission-ending :is(h1, b)")).toEqual(["Your team wins", "+$500"]);
  await until(texts(blue, "#mission-ending h1")).toEqual(["Your team loses"]);
  await until(texts(blue, "#run h2")).toEqual(["One briefcase · ended"]);
  await Promise.all([red.close(), blue.close()]);

  await until(() => backend.posts.length).toBeGreaterThan(0);
  await server.kill();
  await serve(...flags);
  backend.status = 200;
  await until(() => backend.posts.at(-1)?.status).toBe(200);
  const { key } = backend.posts[0];
  expect(key).toMatch(/\S/);
  for (const sent of backend.posts) {
    expect(sent).toMatchObject({ key, authorization: `Bearer ${RUN_TOKEN}` });
    expect(sent.body).toMatchObject({
      id,
      key,
      winner: "red",
      scores: { red: 2, blue: 1 },
      seats: roster,
    });
  }
});

test("a player takes a job from the phone, follows its marker, replies, and abandons it", async () => {
  const places = {
    desk: { pos: [0, 0, 1.2], yaw_deg: 180 },
    kerb: { pos: [6, 0, 0] },
    forecourt: { pos: [-6, 0, -6], radius: 2 },
  };
  const page = await (await browse())((await serve(...flagsFor("delivery", places))).url);
  await page.waitForSelector("#phone-button");
  await page.keyboard.press("KeyP");
  await until(texts(page, "#phone article :is(h3, b)")).toEqual(["Special delivery", "$250"]);
  await page.keyboard.press("Enter");
  await until(texts(page, "#objectives li")).toEqual(["Talk to the dispatcher"]);
  await page.waitForSelector(".pointer.actor.over i");

  await until(texts(page, "#prompt:visible p")).toEqual(["ETalkContact"]);
  await page.keyboard.press("KeyE");
  await until(texts(page, "#phone-badge:visible")).toEqual(["Reply"]);
  await page.click("#phone-button");
  await page.getByRole("button", { name: "On my way." }).click();
  await until(texts(page, "#objectives li")).toContain("Get in the van");
  await page.waitForSelector(".pointer.place.aside i");
  await page.keyboard.press("KeyU");
  await page.getByText("Photo taken: 1 subject in the frame.").waitFor();

  for (const key of ["KeyP", "ArrowLeft", "Enter", "Enter"]) await page.keyboard.press(key);
  await until(texts(page, "#mission-ending :is(h1, p)")).toEqual([
    "Mission failed",
    "You gave up.",
  ]);
  await page.waitForSelector("#tracker", { state: "hidden" });
  expect(await page.locator(".pointer").count()).toBe(0);
});
