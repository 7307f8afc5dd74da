import { median } from "../statistics.js";
import type { Footprint } from "../system/proc.js";

/** One for the warm-up, and one for each of the two stretches that are compared. */
export const LEAST_SAMPLES = 3;

/** How much each may grow. The allocator keeps some freed memory, and idle threads linger. */
const GAUGES: [key: keyof Footprint, label: string, slack: (early: number) => number][] = [
  ["rss_mb", "Memory, MB", (early) => early * 0.05],
  ["threads", "Threads", () => 1],
  ["descriptors", "Descriptors", () => 0],
];

export interface Trend {
  label: string;
  values: number[];
  early: number;
  late: number;
  limit: number;
  flat: boolean;
}

/** The first quarter is the warm-up. The median of the last is held to that of the second. */
export function trends(samples: Footprint[]): Trend[] {
  const quarter = Math.max(Math.floor(samples.length / 4), 1);
  return GAUGES.map(([key, label, slack]) => {
    const values = samples.map((sample) => sample[key]);
    const [early, late] = [
      median(values.slice(quarter, 2 * quarter)),
      median(values.slice(-quarter)),
    ];
    const limit = early + slack(early);
    return { label, values, early, late, limit, flat: late <= limit };
  });
}
