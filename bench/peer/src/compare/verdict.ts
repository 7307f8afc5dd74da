import { type Check, failed } from "../report/measure.js";
import type { Comparison, Side } from "./ground.js";

/** How far apart the two sides' speeds and wall shares may be, as a share of the peer's. */
const WORK_TOLERANCE = 0.1;
const LEAST_WALL_SHARE = 0.15;
const LEAST_CAR_M_S = 3;
const LEAST_WALKER_M_S = 0.5;
const OFF_GROUND_M = 0.3;
/** The engine's histogram rounds up by this much. */
const STALENESS_TOLERANCE = 0.01;

/** Each reason not to trust the comparison. NaN fails a check. */
export function failures(it: Comparison): string[] {
  const { ours, peer } = it;
  const alike = (key: keyof Side["work"]): Check => [
    Math.abs(ours.work[key] / peer.work[key] - 1) <= WORK_TOLERANCE,
    `the sides differ in ${key}`,
  ];
  const stalestMs = peer.snapshot.staleness_p99_ms * (1 + STALENESS_TOLERANCE);
  const checks: Check[] = [
    [ours.snapshot.staleness_p99_ms <= stalestMs, "our client is staler than the peer's"],
    alike("car_speed_m_s"),
    alike("walker_speed_m_s"),
    alike("wall_share"),
    ...sound("ours", ours, it),
    ...sound("peer", peer, it),
  ];
  return failed(checks).map((otherwise) => `${it.ground}: ${otherwise}`);
}

function sound(name: string, { work, snapshot: { worst } }: Side, { precision }: Comparison) {
  // Rounding three parts is off by 0.87 of a step at most. Working a quaternion's fourth part out
  // from the others can double that.
  const checks: Check[] = [
    [work.slowest_car_m_s >= LEAST_CAR_M_S, "a car stopped"],
    [work.slowest_walker_m_s >= LEAST_WALKER_M_S, "a walker stopped"],
    [work.wall_share >= LEAST_WALL_SHARE, "walkers hardly met walls"],
    [work.deepest_m <= OFF_GROUND_M, "a mover fell through the ground"],
    [work.highest_m <= OFF_GROUND_M, "a mover left the ground"],
    [worst.position_m <= precision.position_m, "a position was decoded wrongly"],
    [worst.angle_rad <= precision.angle_rad * 2, "a rotation was decoded wrongly"],
    [worst.velocity_m_s <= precision.velocity_m_s, "a velocity was decoded wrongly"],
  ];
  return checks.map(([holds, otherwise]): Check => [holds, `${name}: ${otherwise}`]);
}
