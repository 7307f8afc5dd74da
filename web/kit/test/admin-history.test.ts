import type { ServerState } from "@tickhost/sdk";
import { expect, test } from "vitest";
import { History, HISTORY_S } from "../src/admin/history";
import { room, server } from "./admin-fixtures";

const stepped = (id: string, steps: number, step_total_us: number, p99 = 0, epoch = 0) =>
  room(id, { steps, step_total_us, epoch, step_us: { mean: 0, p99, max: 0 } });

/** The sample between two answers, which are 2 s apart unless they say otherwise. */
function between(before: Partial<ServerState>, after: Partial<ServerState>) {
  const history = new History();
  history.add(server(before), 100);
  history.add(server({ uptime_ms: 3000, ...after }), 101);
  return history.samples[1];
}

test("the mean step is weighted by steps, and an idle room's p99 does not count", () => {
  const idle = stepped("idle", 5, 5, 90_000);
  const sample = between(
    { rooms: [stepped("a", 10, 1000), stepped("b", 0, 0), idle] },
    { rooms: [stepped("a", 40, 31_000, 2000), stepped("b", 10, 50_000, 7000), idle] },
  );
  expect(sample).toMatchObject({ stepMs: 2, p99Ms: 7 });
  expect(Object.fromEntries(sample.roomStepMs)).toEqual({ a: 1, b: 5 });
});

test("a room that is new, opened again or handed back has no step yet", () => {
  const sample = between(
    { rooms: [stepped("again", 900, 9000), stepped("back", 1, 1)] },
    { rooms: [stepped("new", 9, 9), stepped("again", 3, 30), stepped("back", 9, 9, 0, 2)] },
  );
  expect(sample.stepMs).toBeUndefined();
  expect(sample.roomStepMs.size).toBe(0);
});

test("bandwidth goes by the server's clock, and a new lane counts from zero", () => {
  const { lanes } = between(
    { bytes: { ws: { up: 100, down: 1000 } } },
    { bytes: { ws: { up: 300, down: 5000 }, steam: { up: 20, down: 40 } } },
  );
  expect(Object.fromEntries(lanes)).toEqual({
    ws: { up: 100, down: 2000 },
    steam: { up: 10, down: 20 },
  });
});

test.each([
  ["a shorter uptime", { uptime_ms: 500, bytes: { ws: { up: 900, down: 900 } } }],
  ["another server", { server_id: "two", bytes: { ws: { up: 900, down: 900 } } }],
  ["totals that fell", { bytes: { ws: { up: 1, down: 1 } } }],
])("%s leaves a gap", (_why, after) => {
  expect(between({ bytes: { ws: { up: 100, down: 100 } } }, after).lanes.size).toBe(0);
});

test("no rate spans a silence, and unused lanes are not listed", () => {
  const history = new History();
  const add = (timeS: number) => {
    const bytes = { ws: { up: timeS, down: 0 }, udp: { up: 0, down: 0 } };
    history.add(server({ uptime_ms: timeS * 1000, bytes }), timeS);
  };
  add(1);
  history.addGap(2);
  [3, 4].forEach(add);
  expect(history.samples.map(({ lanes }) => lanes.size)).toEqual([0, 0, 0, 2]);
  expect(history.lanes).toEqual(["ws"]);
});

test("samples stay recent and in order, even if the clock is set back", () => {
  const history = new History();
  for (let timeS = 0; timeS <= 1000; timeS++) history.addGap(timeS);
  expect(history.samples).toHaveLength(HISTORY_S + 1);
  history.addGap(701.5);
  expect(history.samples.map(({ timeS }) => timeS)).toEqual([700, 701, 701.5]);
});
