import type { Stats } from "@tickhost/sdk";
import { expect, test } from "vitest";
import { HISTORY_S, NetworkHistory } from "../src/ui/network-history";

function recorded(readings: number) {
  const history = new NetworkHistory();
  for (let reading = 0; reading < readings; reading++) {
    const stats = {
      rtt_ms: 80,
      bytes_down: 9000 + reading * 100,
      bytes_up: reading * 50,
      rollbacks: reading,
      prediction_error_m: reading === 2 ? 0.3 : 0,
    };
    history.record(reading / 20, stats as Stats);
  }
  return history.points;
}

test("totals become rates, and a spike of error is kept", () => {
  const [first, second] = recorded(11);
  expect(first).toMatchObject({ downKbPerS: 2, upKbPerS: 1, rollbacksPerS: 20, errorCm: 30 });
  expect(second?.errorCm).toBe(0);
});

test("old points are dropped", () => {
  const points = recorded(5000);
  expect(points.at(-1)!.timeS - points[0]!.timeS).toBeCloseTo(HISTORY_S, 0);
});

test("totals that start again after a resume give no negative rate", () => {
  const history = new NetworkHistory();
  for (const [timeS, bytes_down] of [9000, 10_000, 0, 2000].entries()) {
    history.record(timeS, { bytes_down } as Stats);
  }
  expect(history.points.map(({ downKbPerS }) => downKbPerS)).toEqual([1, 2]);
});
