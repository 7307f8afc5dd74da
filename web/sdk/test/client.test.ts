import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { CloseCode, socketUrl } from "../src";
import { scriptedClient } from "./fakes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function greeted() {
  const script = scriptedClient();
  script.socket.deliver("hello city");
  return script;
}

test("a command reaches the session as JSON, and a resync is reported", () => {
  const { client, session, admit, events, socket } = scriptedClient();
  const resyncs: string[] = [];
  client.on("resynced", ({ field }) => resyncs.push(field));
  client.command("too early");
  admit();
  client.command({ claim: null });
  events.push({ type: "resynced", tick: 300, entity: 4, field: "pos" });
  socket.deliver("frame");
  expect([session.command.mock.calls, resyncs]).toEqual([[['{"claim":null}']], ["pos"]]);
  client.close();
});

test("the session gets the greeting too, and updates after each message", () => {
  const { socket, session, received } = greeted();
  socket.deliver("snapshot");
  expect(received).toEqual(["hello city", "snapshot"]);
  expect(session.update).toHaveBeenCalledTimes(2);
});

test("the timer updates and sends with nothing drawn", () => {
  const { socket, session, transmits } = greeted();
  transmits.push(Uint8Array.of(1), Uint8Array.of(2, 3));
  vi.advanceTimersByTime(12);
  expect(session.update.mock.calls.flat()).toEqual([0, 4, 8, 12]);
  expect(socket.sent).toEqual([[1], [2, 3]]);
});

test("entities are drawn at the present time", () => {
  const { client } = greeted();
  vi.advanceTimersByTime(30);
  expect(client.draw().get(client.focus)).toEqual({ id: 3, kind: "dot", x: 30 });
  expect(client.stats()).toEqual({ rtt_ms: 12 });
});

test("events keep the roster and reach their listeners", () => {
  const { client, events } = greeted();
  const joined: string[] = [];
  const stop = client.on("joined", ({ name }) => joined.push(name));
  events.push({ type: "welcome", seat: 0, name: "Ada" }, { type: "joined", seat: 1, name: "Bo" });
  vi.advanceTimersByTime(4);
  stop();
  events.push({ type: "joined", seat: 2, name: "Cy" }, { type: "left", seat: 1 });
  vi.advanceTimersByTime(4);
  expect(joined).toEqual(["Bo"]);
  expect(client.seat).toBe(0);
  expect(Object.fromEntries(client.names)).toEqual({ 0: "Ada", 2: "Cy" });
});

test("a link set before the greeting applies", () => {
  const { client, socket, session } = scriptedClient();
  client.setLink({ rttMs: 150, jitterMs: 20, loss: 0.1 });
  socket.deliver("hello city");
  expect(session.setLink.mock.calls).toEqual([[150, 20, 0.1]]);
});

test("an unchanged input is passed once, and a press every time", () => {
  const { client, socket, session } = scriptedClient();
  client.setInput({ run: true });
  socket.deliver("hello city");
  for (let count = 0; count < 3; count++) {
    client.setInput({ run: true });
    client.press("jump");
  }
  expect(session.setInput.mock.calls).toEqual([['{"run":true}']]);
  expect(session.press).toHaveBeenCalledTimes(3);
});

test.each([
  ["<html>", "That is not a tickhost server."],
  ["hello chess", "This build lacks chess."],
])("the greeting %j closes with a reason", (greeting, reason) => {
  const { socket, closes } = scriptedClient();
  socket.deliver(greeting);
  expect(closes).toEqual([{ type: "closed", code: CloseCode.clientFault, reason }]);
  expect(socket.readyState).not.toBe(socket.OPEN);
});

test("the socket's close is reported, and ends all use of the session", () => {
  const { client, socket, session, closes } = greeted();
  socket.drop(4409, "The room is full.");
  client.press("jump");
  expect(closes).toEqual([{ type: "closed", code: 4409, reason: "The room is full." }]);
  expect(session.free).toHaveBeenCalledOnce();
  expect(session.press).not.toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
});

test("a close with no reason is given one", () => {
  const [early, late] = [scriptedClient(), greeted()];
  early.socket.drop(1006, "");
  late.socket.drop(1006, "");
  expect(early.closes[0]?.reason).toBe("The server did not answer.");
  expect(late.closes[0]?.reason).toBe("The connection was lost.");
});

test("the session's close comes once, and the freed session is not polled", () => {
  const { socket, session, events, closes } = greeted();
  session.pollEvent.mockClear();
  events.push({ type: "closed", code: 4400, reason: "Reload the page." });
  vi.advanceTimersByTime(8);
  socket.drop(1000, "");
  expect(closes).toEqual([{ type: "closed", code: 4400, reason: "Reload the page." }]);
  expect(session.pollEvent).toHaveBeenCalledOnce();
});

test("a panic is reported even though the session cannot be freed", () => {
  const { session, closes } = greeted();
  session.update.mockImplementation(() => {
    throw new Error("unreachable");
  });
  session.free.mockImplementation(() => {
    throw new Error("still borrowed");
  });
  vi.advanceTimersByTime(8);
  expect(closes).toEqual([{ type: "closed", code: CloseCode.clientFault, reason: "unreachable" }]);
});

test("the socket is beside the page, and as secure", () => {
  expect(socketUrl("ws", "http://localhost:7777/?rtt=1#top")).toBe("ws://localhost:7777/ws");
  expect(socketUrl("ws", "https://example.com/play/")).toBe("wss://example.com/play/ws");
});

test("a level by hash is fetched for the session, however long that takes", async () => {
  const { socket, session, events, closes } = scriptedClient({
    fetchLevel: (hash) => new Promise((done) => setTimeout(done, 40_000, `level ${hash}`)),
  });
  events.push({ type: "need_level", hash: "abc" });
  socket.deliver("hello city");
  await vi.advanceTimersByTimeAsync(40_010);
  expect(session.provideLevel.mock.calls).toEqual([[40_000, "level abc"]]);
  expect(closes).toEqual([]);
});

test("a level that cannot be fetched closes with the reason", async () => {
  const { socket, events, closes } = scriptedClient({
    fetchLevel: () => Promise.reject(new Error("No such level.")),
  });
  events.push({ type: "need_level", hash: "abc" });
  socket.deliver("hello city");
  await vi.advanceTimersByTimeAsync(0);
  expect(closes[0]?.reason).toBe("The level did not load. No such level.");
});

test("a level that arrives after the close is not given to the freed session", async () => {
  const { client, socket, session, events } = scriptedClient({ fetchLevel: async () => "{}" });
  events.push({ type: "need_level", hash: "abc" });
  socket.deliver("hello city");
  client.close();
  await vi.advanceTimersByTimeAsync(0);
  expect(session.provideLevel).not.toHaveBeenCalled();
});

test("debug commands wait for the welcome, and unknown text frames are ignored", () => {
  const { client, socket, admit, closes } = scriptedClient();
  const notices: string[] = [];
  client.on("notice", ({ text }) => notices.push(text));
  client.debug("cut_lane");
  admit();
  client.debug("reset_level");
  for (const data of ["{", "null", '{"type":"new"}', '{"type":"notice"}']) {
    socket.fire("message", { data });
  }
  socket.signal({ type: "notice", text: "The level was reset." });
  expect(socket.signals).toEqual([{ type: "debug", command: "reset_level" }]);
  expect([notices, closes]).toEqual([["The level was reset."], []]);
});
