import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type ClientOptions, LiveSource, type Welcome } from "../src";
import { scriptedClient, WELCOME } from "./fakes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const FLAT = { type: "level", level: '{"name":"flat"}', scene: { name: "flat" } };

function seated(options: Partial<ClientOptions> = {}) {
  const script = scriptedClient({ lane: "ws", ...options });
  const story: object[] = [];
  script.admit();
  for (const type of ["welcome", "resumed", "level", "closed"] as const) {
    script.client.on(type, (event) => story.push(event));
  }
  const tell = (...events: object[]): void => {
    script.events.push(...events);
    vi.advanceTimersByTime(4);
  };
  const resume = (welcome: object): void => {
    script.sockets.at(-1)!.drop(1006);
    vi.advanceTimersByTime(4);
    script.admit(welcome);
  };
  return { ...script, story, tell, resume };
}

test("a new level keeps the seats, and none of the old entities", () => {
  const { client, story, tell } = seated();
  const before = client.draw().get(3);
  tell({ type: "joined", seat: 0, name: "Bo" }, FLAT);
  expect(story).toEqual([FLAT]);
  expect(client.seat).toBe(2);
  expect([...client.names.values()]).toEqual(["Ada", "Bo"]);
  expect(client.draw().get(3)).not.toBe(before);
});

test("a large level is fetched in play", async () => {
  const { session, tell } = seated({ fetchLevel: async (hash) => `text of ${hash}` });
  tell({ type: "need_level", hash: "ab" });
  await vi.advanceTimersByTimeAsync(4);
  expect(session.provideLevel).toHaveBeenCalledWith(expect.any(Number), "text of ab");
});

test("a resume reports a level only if it is not the last one seen", () => {
  const { story, tell, resume } = seated();
  tell(FLAT);
  resume({ level: FLAT.level, scene: FLAT.scene });
  resume({ level: "{}", scene: null });
  const resumed = { type: "resumed" };
  expect(story).toEqual([FLAT, resumed, resumed, { type: "level", level: "{}", scene: null }]);
});

test("a live source takes the new level, and forgets the old one's events", () => {
  const { client, tell } = seated();
  const source = new LiveSource(client, "city", WELCOME as Welcome);
  tell({ type: "event", tick: 1, entity: 3, event: "crash" }, FLAT);
  expect(source.level).toBe(FLAT.level);
  expect(source.draw(0).events).toEqual([]);
});

test("a listener ends with its signal", () => {
  const { client, tell } = seated();
  const [listener, stop] = [vi.fn(), new AbortController()];
  client.on("level", listener, stop.signal);
  tell(FLAT);
  stop.abort();
  client.on("level", listener, stop.signal);
  tell(FLAT);
  expect(listener).toHaveBeenCalledOnce();
});

test("ghosts leave the drawn entities alone, and there are none with no session", () => {
  const { client, socket } = seated();
  const drawn = client.draw();
  expect(client.ghosts().get(3)).toEqual({ id: 3, kind: "dot", x: -1 });
  expect(drawn.get(3)).toEqual({ id: 3, kind: "dot", x: 0 });
  socket.drop(1006);
  expect(client.ghosts().size).toBe(0);
});
