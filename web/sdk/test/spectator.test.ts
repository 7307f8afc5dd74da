import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { LiveSource, type Schema } from "../src";
import { worldPosition } from "../src/placement";
import { scriptedClient } from "./fakes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const NO_SEAT = { seat: null, name: "", resume: null };
const joined = (seat: number) => ({ type: "joined", seat, name: `P${seat}` });

function watching(schema?: object[]) {
  const script = scriptedClient({ lane: "ws", spectate: true, token: "jwt" });
  if (schema) script.session.schema = () => JSON.stringify(schema);
  let source!: LiveSource;
  script.client.on(
    "welcome",
    (welcome) => (source = new LiveSource(script.client, "city", welcome)),
  );
  script.admit(NO_SEAT);
  script.events.push(joined(5), joined(2));
  vi.advanceTimersByTime(4);
  return { ...script, source };
}

test("a spectator has no seat and no controls, and is sent what the camera is at", () => {
  const { client, source, session, events } = watching();
  expect([client.seat, source.controls, [...source.names.keys()]]).toEqual([
    undefined,
    undefined,
    [5, 2],
  ]);
  source.follow(5);
  source.draw(0);
  source.draw(0);
  source.roam([1, 2, 3]);
  source.draw(0);
  source.roam(undefined);
  events.push({ type: "left", seat: 5 });
  source.draw(0);
  source.draw(0);
  expect(session.watchSeat.mock.calls.flat()).toEqual([5, 5, 2]);
  expect(session.watchPoint.mock.calls).toEqual([[1, 2, 3]]);
});

test("a dropped spectator comes back as a new one, and watches the same player", () => {
  const { source, session, sockets, credentials, events, admit } = watching();
  source.follow(5);
  source.draw(0);
  sockets[0]!.drop(1006);
  vi.advanceTimersByTime(4);
  admit(NO_SEAT);
  events.push(joined(2), joined(5));
  vi.advanceTimersByTime(4);
  source.draw(0);
  expect(sockets[1]?.url).toBe("ws://localhost/ws");
  expect(credentials[1]).toEqual({ token: "jwt", spectate: true });
  expect(session.watchSeat.mock.calls.flat()).toEqual([5, 5]);
});

test("events go to one frame, and a tab that draws nothing keeps only the newest", () => {
  const { source, events } = watching();
  for (let tick = 1; tick <= 1000; tick++) events.push({ type: "event", tick });
  const due = source.draw(0).events;
  expect([due.length, due.at(-1)?.tick, source.draw(0).events]).toEqual([256, 1000, []]);
});

test("the inspector leaves out what a spectator is not sent", () => {
  const fields = ["everyone", "near", "owner", "host"].map((audience) => ({
    name: audience,
    type: "number",
    audience,
  }));
  const { source, session } = watching([{ name: "dot", fields }]);
  session.draw = () => Float64Array.of(3, 0, 1, 2, 0, 0);
  source.draw(0);
  expect(source.inspect(3)?.map(({ field, value }) => [field.name, value])).toEqual([
    ["everyone", 1],
    ["near", 2],
  ]);
});

test("a rider is placed in its parent's frame, and a ring of parents nowhere", () => {
  const pos = { name: "pos", type: "vector" } as const;
  const schema: Schema = [
    { name: "rider", fields: [pos, { name: "ride", type: "entity", parent: true }] },
    { name: "car", fields: [pos, { name: "rot", type: "rotation" }] },
  ];
  const all = [
    { id: 1, kind: "car", pos: [10, 0, 0], rot: [0, Math.SQRT1_2, 0, Math.SQRT1_2] },
    { id: 2, kind: "rider", pos: [0, 1, 2], ride: 1 },
    { id: 3, kind: "rider", pos: [0, 0, 0], ride: 3 },
  ];
  const place = (id: number) => worldPosition(id, new Map(all.map((it) => [it.id, it])), schema);
  expect(place(2)).toEqual([12, 1, 0].map((value) => expect.closeTo(value)));
  expect(place(3)).toBeUndefined();
});
