import { angleBetween, distance, type Motion } from "../motion.js";
import type { Precision, Scene } from "../scene.js";
import { mean, quantile } from "../statistics.js";
import { Channel, type Layouts } from "./channel.js";
import { layouts } from "./layout.js";

/** What one client is sent, and how good a picture it gets. */
export interface Traffic {
  bytes_mean: number;
  staleness_p99_ms: number;
  worst: Precision;
}

/** Sends `motion` in whichever layout is smallest for it. */
export function measurePatches(
  scene: Scene,
  motion: Motion,
  withVelocity: boolean,
): Traffic & { layouts: Layouts } {
  const best = smallest(scene, motion, withVelocity);
  const channel = new Channel(scene, best, motion[0]!);
  const worst = { position_m: 0, angle_rad: 0, velocity_m_s: 0 };
  const bytes = motion.slice(1).map((frame) => {
    const length = channel.send(frame);
    const received = channel.received();
    frame.forEach((truth, mover) => {
      const { pos, rot, vel } = received[mover]!;
      worst.position_m = Math.max(worst.position_m, distance(pos, truth.pos));
      worst.angle_rad = Math.max(worst.angle_rad, angleBetween(rot, truth.rot));
      if (withVelocity) worst.velocity_m_s = Math.max(worst.velocity_m_s, distance(vel, truth.vel));
    });
    return length;
  });
  const staleness_p99_ms = quantile(staleness(scene, motion.length), 0.99);
  return { bytes_mean: mean(bytes), staleness_p99_ms, worst, layouts: best };
}

/** The kinds' bytes add up, so each kind is chosen by itself. */
function smallest(scene: Scene, motion: Motion, withVelocity: boolean): Layouts {
  const best = { car: layouts("car", false)[0]!, walker: layouts("walker", false)[0]! };
  for (const kind of ["car", "walker"] as const) {
    const options = layouts(kind, withVelocity);
    const bytes = options.map((layout) => {
      const channel = new Channel(scene, { ...best, [kind]: layout }, motion[0]!);
      return mean(motion.slice(1).map((frame) => channel.send(frame)));
    });
    best[kind] = options[bytes.indexOf(Math.min(...bytes))]!;
  }
  return best;
}

/**
 * On each of a client's ticks, the time since the tick on which it last read a patch. A patch leaves
 * no change out and the link loses none, so that is the staleness of every mover.
 */
function staleness({ run }: Scene, patches: number): number[] {
  const readOn = (patch: number) =>
    Math.ceil((patch * run.tick_hz) / run.snapshot_hz + (run.rtt_ms * run.tick_hz) / 2000);
  return Array.from({ length: patches }, (_, patch) => readOn(patch + 1) - readOn(patch)).flatMap(
    (ticks) => Array.from({ length: ticks }, (_, waited) => (waited * 1000) / run.tick_hz),
  );
}
