import type { Stats } from "@tickhost/sdk";

const POINT_INTERVAL_S = 0.25;
export const HISTORY_S = 30;

export interface NetworkPoint {
  timeS: number;
  rttMs: number;
  downKbPerS: number;
  upKbPerS: number;
  /** The worst reading, since an average would hide the spikes that a player feels. */
  errorCm: number;
  rollbacksPerS: number;
}

/** Turns the session's readings and running totals into the recent points of the graphs. */
export class NetworkHistory {
  readonly points: NetworkPoint[] = [];
  private base: { timeS: number; stats: Stats } | undefined;
  private worstErrorM = 0;

  /** Takes a reading, and says whether it completed a point. */
  record(timeS: number, stats: Stats): boolean {
    // A resumed connection counts from zero.
    if (this.base && stats.bytes_down < this.base.stats.bytes_down) this.base = undefined;
    const base = (this.base ??= { timeS, stats });
    this.worstErrorM = Math.max(this.worstErrorM, stats.prediction_error_m);
    if (timeS < base.timeS + POINT_INTERVAL_S) return false;
    const perS = (total: Exclude<keyof Stats, "last_hash">) =>
      (stats[total] - base.stats[total]) / (timeS - base.timeS);
    this.points.push({
      timeS,
      rttMs: stats.rtt_ms,
      downKbPerS: perS("bytes_down") / 1000,
      upKbPerS: perS("bytes_up") / 1000,
      errorCm: this.worstErrorM * 100,
      rollbacksPerS: perS("rollbacks"),
    });
    while (this.points[0]!.timeS < timeS - HISTORY_S) this.points.shift();
    this.base = { timeS, stats };
    this.worstErrorM = 0;
    return true;
  }
}
