import { markdown } from "../report/markdown.js";
import type { Comparison, Side } from "./ground.js";

/** A Markdown table, with three columns for each ground. */
export function table(grounds: Comparison[]): string {
  const row = (label: string, cells: (it: Comparison) => string[]) => [
    label,
    ...grounds.flatMap(cells),
  ];
  const both = (label: string, digits: number, of: (side: Side) => number, ratio = false) =>
    row(label, ({ ours, peer }) => [
      of(ours).toFixed(digits),
      of(peer).toFixed(digits),
      ratio ? (of(ours) / of(peer)).toFixed(3) : "",
    ]);
  const bare = (label: string, digits: number, key: "bytes_mean" | "staleness_p99_ms") =>
    row(label, ({ peer }) => ["", peer.snapshot_without_velocity[key].toFixed(digits), ""]);
  return markdown([
    row("", ({ ground }) => [`${ground}: ours`, "peer", "ratio"]),
    both("Step, mean, µs", 0, (it) => it.step_us.mean, true),
    both("Step, p99, µs", 0, (it) => it.step_us.p99, true),
    both("Snapshot, bytes", 0, (it) => it.snapshot.bytes_mean, true),
    both("Staleness, p99, ms", 1, (it) => it.snapshot.staleness_p99_ms),
    bare("Without velocity, bytes", 0, "bytes_mean"),
    bare("Without velocity, staleness, p99, ms", 1, "staleness_p99_ms"),
    both("Worst position error, mm", 1, (it) => it.snapshot.worst.position_m * 1000),
    both("Worst rotation error, degrees", 2, (it) => (it.snapshot.worst.angle_rad * 180) / Math.PI),
    both("Worst velocity error, cm/s", 1, (it) => it.snapshot.worst.velocity_m_s * 100),
    both("Mean car speed, m/s", 2, (it) => it.work.car_speed_m_s),
    both("Mean walker speed, m/s", 2, (it) => it.work.walker_speed_m_s),
    both("Walker-ticks against a wall, %", 1, (it) => it.work.wall_share * 100),
    both("Deepest under the ground, cm", 1, (it) => it.work.deepest_m * 100),
  ]);
}
