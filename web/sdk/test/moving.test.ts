import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ClientOptions } from "../src";
import { scriptedClient } from "./fakes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const THERE = "ws://other/s/1/rooms/a?pass=b";

function moving(options: Partial<ClientOptions> = {}) {
  const script = scriptedClient({ lane: "ws", ...options });
  const story: string[] = [];
  for (const type of ["moved", "followed", "reconnecting", "resumed", "closed"] as const) {
    script.client.on(type, () => story.push(type));
  }
  script.admit();
  script.events.push({ type: "moved", url: THERE });
  script.socket.deliver("notice");
  return { ...script, story };
}

test("one session goes on at the new server, and takes presses on the way", () => {
  const { client, session, socket, sockets, events, credentials, story } = moving();
  client.press("jump");
  socket.drop(4410);
  events.push({ type: "followed" });
  sockets[1]!.deliver("hello city");
  expect([sockets[1]!.url, credentials.length, story]).toEqual([THERE, 1, ["moved", "followed"]]);
  expect(session.reconnect).toHaveBeenCalledOnce();
  expect(session.press).toHaveBeenCalledWith("jump");
});

test("a failed try is a drop, and the seat is taken back at the new server", () => {
  const { sockets, admit, story } = moving();
  sockets[1]!.drop(1006);
  vi.advanceTimersByTime(4);
  admit();
  expect(sockets[2]!.url).toBe(`${THERE}&resume=1`);
  expect(story).toEqual(["moved", "reconnecting", "resumed"]);
});

test("levels come from the new server", () => {
  const fetchLevel = vi.fn<() => Promise<string>>(async () => "{}");
  const { sockets, events } = moving({ fetchLevel });
  events.push({ type: "need_level", hash: "c" });
  sockets[1]!.deliver("hello city");
  expect(fetchLevel).toHaveBeenCalledWith("c", THERE);
});
