import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ClientOptions } from "../src";
import { freeze, scriptedClient } from "./fakes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function seated(options: Partial<ClientOptions> = {}) {
  const script = scriptedClient({ lane: "ws", ...options });
  const story: string[] = [];
  for (const type of ["greeted", "welcome", "reconnecting", "resumed", "closed"] as const) {
    script.client.on(type, () => story.push(type));
  }
  script.admit();
  return { ...script, story };
}

test("a dropped client comes back with its resume token in place of the JWT", () => {
  const { sockets, credentials, story, admit } = seated({
    url: "ws://localhost/rooms/a?token=join",
    token: "jwt",
  });
  for (const resume of ["second", "third"]) {
    sockets.at(-1)!.drop(1006);
    vi.advanceTimersByTime(4);
    admit({ resume });
  }
  expect(sockets[2]?.url).toBe("ws://localhost/rooms/a?token=join&resume=1");
  expect(credentials).toEqual([{ token: "jwt" }, { resume: "secret" }, { resume: "second" }]);
  expect(story.join(" ")).toBe("greeted welcome reconnecting resumed reconnecting resumed");
});

test("silence abandons the socket without quitting, and its late close is ignored", () => {
  const { socket, sockets, story, admit } = seated();
  vi.advanceTimersByTime(4900);
  expect(sockets).toHaveLength(1);
  vi.advanceTimersByTime(200);
  admit();
  socket.drop(4409, "Another connection took the seat.");
  expect(socket.closedWith).toBe(4408);
  expect(story.slice(2)).toEqual(["reconnecting", "resumed"]);
});

test("a frozen tab does not blame the server", () => {
  const { story } = seated();
  freeze(600_000);
  vi.advanceTimersByTime(1000);
  expect(story).toEqual(["greeted", "welcome"]);
});

test("the scene stands until the new session has one, and the newest input carries over", () => {
  const { client, socket, session, events, admit } = seated();
  events.push({ type: "joined", seat: 5, name: "Gone" });
  const dot = client.draw().get(3);
  socket.drop(1006);
  client.setInput({ run: true });
  session.draw = () => new Float64Array();
  session.focus = () => 0;
  vi.advanceTimersByTime(4);
  admit();
  expect(client.draw().get(client.focus)).toEqual({ id: 3, kind: "dot", x: 0 });
  session.draw = () => Float64Array.of(3, 0, 9);
  expect(client.draw().get(3)).toBe(dot);
  expect(dot).toMatchObject({ x: 9 });
  expect(session.setInput.mock.calls).toEqual([['{"run":true}']]);
  expect([...client.names]).toEqual([[2, "Ada"]]);
});

test("tries slow down, and stop after 30 s", () => {
  const { sockets, closes } = seated();
  for (let ms = 0; ms < 29_900; ms += 100) {
    sockets.at(-1)!.drop(1006);
    vi.advanceTimersByTime(100);
  }
  expect(closes).toEqual([]);
  sockets.at(-1)!.drop(1006);
  vi.advanceTimersByTime(5200);
  expect(closes).toEqual([{ type: "closed", code: 1006, reason: "The connection was lost." }]);
  expect(sockets.length).toBeGreaterThan(10);
  expect(sockets.length).toBeLessThan(27);
  expect(vi.getTimerCount()).toBe(0);
});

test.each([1000, 1011, 1012, 4403, 4404, 4409, 4426])("code %i is final", (code) => {
  const { socket, sockets, closes } = seated();
  socket.drop(1006);
  vi.advanceTimersByTime(4);
  sockets[1]!.drop(code, "No.");
  vi.advanceTimersByTime(1000);
  expect([sockets.length, closes]).toEqual([2, [{ type: "closed", code, reason: "No." }]]);
});

test("a seat that is gone is not reported as a bad sign-in", () => {
  const { socket, sockets, closes } = seated({ token: "jwt" });
  socket.drop(1006);
  vi.advanceTimersByTime(4);
  sockets[1]!.drop(4401, "no seat is waiting");
  expect(closes).toMatchObject([{ code: 1006, reason: expect.stringContaining("seat is gone") }]);
});

test("resuming can be turned off", () => {
  const { socket, story } = seated({ resumeMs: 0 });
  socket.drop(1006);
  expect(story.slice(2)).toEqual(["closed"]);
});
