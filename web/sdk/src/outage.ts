/** How long a server keeps a dropped seat, by default. */
export const GRACE_MS = 30_000;
export const RUN_GRACE_MS = 60_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 3000;

/** When to try again after a drop, and when to stop. The first try is at once. */
export class Outage {
  private readonly endMs: number;
  private nextTryMs: number;
  private pauseMs = FIRST_PAUSE_MS;

  constructor(nowMs: number, patienceMs: number) {
    this.nextTryMs = nowMs;
    this.endMs = nowMs + patienceMs;
  }

  /** The pause is partly random, so that a room that dropped together does not return together. */
  tryFailed(nowMs: number): void {
    this.nextTryMs = nowMs + this.pauseMs * (0.5 + Math.random() / 2);
    this.pauseMs = Math.min(this.pauseMs * 2, LONGEST_PAUSE_MS);
  }

  isDue(nowMs: number): boolean {
    return nowMs >= this.nextTryMs;
  }

  isHopeless(nowMs: number): boolean {
    return nowMs >= this.endMs;
  }
}
