/** A longer gap between two readings means that the page was not running. */
const LONGEST_GAP_MS = 200;

/**
 * Counts only the time in which the page ran. A tab that was frozen, or busy with a long frame, has
 * not read its messages yet, and must not take that for the server's silence.
 */
export class RunningClock {
  private lastMs: number;
  private totalMs = 0;

  constructor(private readonly nowMs: () => number) {
    this.lastMs = nowMs();
  }

  /** The running time so far. It keeps pace only if it is read often. */
  read(): number {
    const nowMs = this.nowMs();
    this.totalMs += Math.min(nowMs - this.lastMs, LONGEST_GAP_MS);
    this.lastMs = nowMs;
    return this.totalMs;
  }
}
