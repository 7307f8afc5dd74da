import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Admin, CloseCode, Lobby } from "../src";
import { scriptedClient } from "./fakes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const player = { account: "a", name: "Ada", party: null, team: "red", tier: "Gold" };

function inRun(status: object = {}) {
  const script = scriptedClient({ lane: "ws" });
  script.admit();
  const seats = [[player, "here"]];
  script.events.push({ type: "run", status: { phase: "live", seats, result: null, ...status } });
  vi.advanceTimersByTime(4);
  return script;
}

test("the result is flat, and outlasts a close that is not tried again", () => {
  const seats = [{ seat: 0, player, idle_s: 2, conduct: { place: 1 } }];
  const { client, socket, sockets, closes } = inRun({ result: { winner: "red", seats } });
  socket.drop(4411, "the run is over");
  vi.advanceTimersByTime(5000);
  expect(sockets).toHaveLength(1);
  expect(closes).toMatchObject([{ code: CloseCode.runOver }]);
  expect(client.run?.seats).toEqual([{ ...player, seat: 0, presence: "here" }]);
  expect(client.run?.result?.seats).toEqual([{ ...player, seat: 0, idle_s: 2, place: 1 }]);
});

test("a run's seat is tried for a minute", () => {
  const { sockets, closes } = inRun();
  const fail = (seconds: number) => {
    for (let step = 0; step < seconds * 10; step++) {
      sockets.at(-1)!.drop(1006);
      vi.advanceTimersByTime(100);
    }
  };
  fail(58);
  expect(closes).toEqual([]);
  fail(4);
  expect(closes).toMatchObject([{ code: CloseCode.lost }]);
});

test("a suspended client does not quit, and another takes its seat", () => {
  const { client, socket, closes } = inRun();
  client.suspend();
  expect(socket.closedWith).toBe(CloseCode.timedOut);
  expect(closes).toHaveLength(1);

  const next = scriptedClient({ lane: "ws", token: "jwt", resume: client.resumeToken });
  next.admit({ resume: "second" });
  expect(next.socket.url).toBe("ws://localhost/ws?resume=1");
  expect(next.credentials).toEqual([{ resume: "secret" }]);
  expect(next.client.resumeToken).toBe("second");
});

test("a debug run's address has only what was given", () => {
  const lobby = new Lobby("https://example.com/play/");
  expect(lobby.runUrl({ run: "a&b", team: undefined, roster: 2 })).toBe(
    "wss://example.com/play/ws?run=a%26b&roster=2",
  );
});

test("a backend opens a run, adds a seat and reads the result", async () => {
  const request = vi.fn<typeof fetch>(async () => new Response('{"id":"r/1","token":"t"}'));
  const admin = new Admin("https://example.com/", "hush", request);
  const seat = { account: "a", name: "Ada", team: "red", tier: "Gold" };
  const run = { mission: "heist", roster: [seat] };
  const id = await admin.openRoom({ run });
  await admin.joinToken(id, seat);
  await admin.run(id);
  expect(request.mock.calls.map(([url, init]) => [url, init?.body])).toEqual([
    ["https://example.com/rooms", JSON.stringify({ run })],
    ["https://example.com/rooms/r%2F1/seats", JSON.stringify(seat)],
    ["https://example.com/runs/r%2F1", undefined],
  ]);
  expect(request.mock.lastCall?.[1]?.headers).toEqual({ authorization: "Bearer hush" });
});
