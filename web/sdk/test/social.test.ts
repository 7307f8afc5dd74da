import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { scriptedClient } from "./fakes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("what is said goes to the session, unless there is no connection", () => {
  const { client, session, socket, admit } = scriptedClient({ lane: "ws" });
  expect(client.say({ line: "early" })).toBe(false);
  admit();
  expect(client.say({ line: "😀 and half of one: \ud83d" })).toBe(true);
  client.say({ kick: 3 });
  socket.drop(1006);
  expect(client.say({ vote: true })).toBe(false);
  expect(session.say.mock.calls.flat()).toEqual([
    '{"line":"😀 and half of one: \ufffd"}',
    '{"kick":3}',
  ]);
});

test("each thing heard is an event of its own", () => {
  const { client, events, admit } = scriptedClient({ lane: "ws" });
  const story: unknown[] = [];
  for (const type of ["chat", "emote", "vote", "refused"] as const) {
    client.on(type, (event) => story.push(event));
  }
  admit();
  const who = { seat: 1, name: "Bo" };
  const [line, emote] = [
    { ...who, text: "<b>" },
    { ...who, emote: "wave" },
  ];
  const vote = { ...who, yes: ["Ada"], no: [], needed: 2, left_s: 30, passed: null };
  const all = [{ line }, { emote }, { vote }, { refused: "No vote is open." }];
  events.push(...all.map((heard) => ({ type: "heard", heard })));
  vi.advanceTimersByTime(4);
  expect(story).toEqual([
    { type: "chat", ...line },
    { type: "emote", ...emote },
    { type: "vote", ...vote },
    { type: "refused", reason: "No vote is open." },
  ]);
});

test("the roster has accounts and parties", () => {
  const { client, events, admit } = scriptedClient({ lane: "ws" });
  admit();
  const ada = { name: "Ada", account: "a", party: "p" };
  events.push(
    { type: "joined", seat: 2, ...ada },
    { type: "joined", seat: 3, name: "Bo", account: null, party: null },
    { type: "left", seat: 3 },
  );
  vi.advanceTimersByTime(4);
  expect([...client.members]).toEqual([[2, ada]]);
  expect([...client.names]).toEqual([[2, "Ada"]]);
});
