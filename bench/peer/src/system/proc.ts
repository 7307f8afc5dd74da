// What Linux says that a process uses.

import { readdirSync, readFileSync } from "node:fs";

/** The unit of the times in `stat`. */
const JIFFY_S = 0.01;

export interface Footprint {
  rss_mb: number;
  threads: number;
  descriptors: number;
}

export function footprint(pid: number): Footprint {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const field = (name: string) => Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1]);
  return {
    rss_mb: (field("VmRSS") * 1024) / 1e6,
    threads: field("Threads"),
    descriptors: readdirSync(`/proc/${pid}/fd`).length,
  };
}

/** User and system time of all its threads, and of the children that it has waited for. */
export function cpuS(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const times = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 15);
  return times.reduce((sum, jiffies) => sum + Number(jiffies), 0) * JIFFY_S;
}

/** Starts to count CPU time. The function that it returns gives the mean number of cores used. */
export function watchCpu(pid: number): () => number {
  const [startMs, coarseStart, fineStart] = [performance.now(), cpuS(pid), threadsS(pid)];
  return () => {
    const [coarse, fine] = [cpuS(pid) - coarseStart, threadsS(pid) - fineStart];
    // The fine count loses any thread that has ended, and then the two disagree.
    const usedS = fine > 0 && Math.abs(fine - coarse) <= 2 * JIFFY_S ? fine : coarse;
    return (usedS * 1000) / (performance.now() - startMs);
  };
}

/** The time of the living threads, which the scheduler counts in nanoseconds. */
function threadsS(pid: number): number {
  const ns = readdirSync(`/proc/${pid}/task`).map((thread) => {
    try {
      return parseFloat(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"));
    } catch {
      return 0;
    }
  });
  return ns.reduce((sum, it) => sum + it, 0) / 1e9;
}
