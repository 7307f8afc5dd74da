// How good a picture the peer's clients get. It is worked out after the run, from what they logged.

import type { Load } from "../contract.js";
import { distance } from "../motion.js";
import { Town } from "../physics/town.js";
import type { Point, Scene } from "../scene.js";
import { mean, median, quantile, spread } from "../statistics.js";

/** What a client had after a patch. */
export interface Patch {
  readMs: number;
  tick: number;
  /** By mover, for those in view. */
  places: Map<number, Point>;
}

type Picture = Pick<Load, "movers_seen" | "staleness_p99_ms" | "drawn_error_m">;

/** `logs` has each client's patches, from before the first of the frames. */
export function judge(scene: Scene, logs: Patch[][], framesMs: number[]): Picture {
  const truth = simulate(scene, Math.max(...logs.map((log) => log.at(-1)!.tick)) + 1);
  const tickMs = 1000 / scene.run.tick_hz;
  const delayTicks = scene.run.tick_hz / scene.run.snapshot_hz + 0.5;
  const [seen, stalenessMs, errorsM]: [number[], number[], number[]] = [[], [], []];
  for (const log of logs) {
    const measured = log.filter((patch) => patch.readMs >= framesMs[0]!);
    const tickZeroMs = median(measured.map((patch) => patch.readMs - patch.tick * tickMs));
    for (const nowMs of framesMs) {
      // A patch leaves no mover out, so all are as stale as the newest patch.
      const newest = log.findLast((patch) => patch.readMs <= nowMs)!;
      seen.push(newest.places.size);
      stalenessMs.push(nowMs - newest.readMs);

      // When a patch is late, playback waits for it, and that counts as no error.
      const tick = Math.min((nowMs - tickZeroMs) / tickMs - delayTicks, newest.tick);
      const next = log.findIndex((patch) => patch.tick >= tick);
      const [from, to] = [log[Math.max(next - 1, 0)]!, log[next]!];
      const share = from === to ? 1 : (tick - from.tick) / (to.tick - from.tick);
      const [before, after] = [truth[Math.floor(tick)]!, truth[Math.floor(tick) + 1]!];
      for (const [mover, place] of to.places) {
        // One that has just come into view is not drawn until playback reaches it.
        const start = from.places.get(mover);
        if (!start) continue;
        const drawn = lerp(start, place, share);
        errorsM.push(distance(drawn, lerp(before[mover]!, after[mover]!, tick % 1)));
      }
    }
  }
  return {
    movers_seen: mean(seen),
    staleness_p99_ms: quantile(stalenessMs, 0.99),
    drawn_error_m: spread(errorsM),
  };
}

/** Every mover's place, by tick. */
function simulate(scene: Scene, lastTick: number): Point[][] {
  const town = new Town(scene);
  const places = Array.from({ length: lastTick + 1 }, (_, tick) => {
    if (tick > 0) town.step();
    return town.movers.map((mover) => mover.place());
  });
  town.free();
  return places;
}

function lerp(from: Point, to: Point, share: number): Point {
  return from.map((part, axis) => part + (to[axis]! - part) * share) as Point;
}
