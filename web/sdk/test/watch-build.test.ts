import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { watchBuild } from "../src";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

type Answer = { build: number; error?: string; level?: string } | number | "down" | "html";

/** Watches a server that gives these answers in turn, and then the last for ever. */
async function watch(...answers: Answer[]) {
  let level: string | undefined;
  const fetch = vi.fn(async (_url: unknown) => {
    const answer = answers.length > 1 ? answers.shift()! : answers[0]!;
    if (answer === "down") throw new TypeError("Failed to fetch");
    if (answer === "html") return new Response("<!doctype html>");
    if (typeof answer === "number") return new Response("", { status: answer });
    level = answer.level;
    return Response.json({ error: null, ...answer });
  });
  const reload = vi.fn();
  const errors: (string | null)[] = [];
  const location = { href: "http://localhost/game/?room=a", reload };
  const route = async (url: unknown) =>
    `${url}`.endsWith("/games") ? Response.json({ dev: { error: level } }) : fetch(url);
  const stop = watchBuild((error) => errors.push(error), { location, fetch: route });
  await vi.advanceTimersByTimeAsync(3100);
  return { fetch, reload, errors, stop };
}

test("it asks beside the page every 300 ms, until it is stopped", async () => {
  const { fetch, reload, errors, stop } = await watch({ build: 4 });
  stop();
  await vi.advanceTimersByTimeAsync(3000);
  expect(fetch).toHaveBeenCalledTimes(11);
  expect(fetch.mock.calls[0]![0]).toBe("http://localhost/game/build.json");
  expect(reload).not.toHaveBeenCalled();
  expect(errors).toEqual([]);
});

test("it rides out a restart, and reloads once for the new build", async () => {
  const { reload } = await watch("down", 502, { build: 1 }, "down", 404, "html", { build: 2 });
  expect(reload).toHaveBeenCalledOnce();
});

test("an error is reported once, and so is its end", async () => {
  const broken = { build: 1, error: "expected `;`" };
  const { errors, reload } = await watch(broken, "down", broken, { build: 1 });
  expect(errors).toEqual(["expected `;`", null]);
  expect(reload).not.toHaveBeenCalled();
});

test("so is a level that does not load", async () => {
  const { errors } = await watch({ build: 1, level: "no prefab `vace`" }, { build: 1 });
  expect(errors).toEqual(["no prefab `vace`", null]);
});

test.each([404, 403, "html"] as const)("a first answer of %s ends it", async (first) => {
  const { fetch } = await watch("down", first, { build: 1 });
  expect(fetch).toHaveBeenCalledTimes(2);
});
