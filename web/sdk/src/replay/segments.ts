import { messageOf } from "../errors.js";
import { LobbyError } from "../http.js";
import type { Playback } from "./bindings.js";
import type { Recording } from "./recording.js";

const RETRY_S = 2;

/** Why the segment at a tick did not load. */
export interface Failure {
  tick: number;
  reason: string;
  /** Asking again cannot help. */
  damaged: boolean;
}

/**
 * Keeps the segments near a playhead loaded, one request at a time, so that a drag along the
 * timeline asks only for where it is now.
 */
export class Segments {
  /** The ticks that can be shown. They narrow when a segment at either end says so. */
  first: number;
  last: number;
  private failure: Failure | undefined;
  private prefetched: number | undefined;
  private retryInS = 0;
  private busy = false;
  private closed = false;

  constructor(
    private readonly recording: Recording,
    private readonly playback: Playback,
    range: { first_tick: number; last_tick: number },
  ) {
    this.first = range.first_tick;
    this.last = range.last_tick;
  }

  /** How far what is loaded runs on from a tick with no gap, or nothing if that tick is not loaded. */
  reach(tick: number): number | undefined {
    let end = Math.ceil(tick);
    if (!this.playback.span(Math.floor(tick)) || !this.playback.span(end)) return undefined;
    for (let span; (span = this.playback.span(end + 1));) end = span[1]!;
    return end;
  }

  /** Asks for the segment that the playhead waits for. Says why, if it has failed. */
  require(tick: number): Failure | undefined {
    const failure = this.failure?.tick === tick ? this.failure : undefined;
    if (!this.busy && (!failure || (!failure.damaged && this.retryInS <= 0))) void this.load(tick);
    return failure;
  }

  /** Asks, once, for the segment after the playhead's. */
  prefetch(tick: number): void {
    const end = this.playback.span(Math.floor(tick) + 1)?.[1] ?? Math.floor(tick);
    if (this.busy || end >= this.last || end === this.prefetched) return;
    if (this.playback.span(end + 1)) return;
    this.prefetched = end;
    void this.load(end);
  }

  /** Counts towards the next try after a failure. */
  wait(dtS: number): void {
    this.retryInS -= dtS;
  }

  /** Forgets what has been tried, as after a seek or when the recording has grown. */
  forget(): void {
    this.failure = this.prefetched = undefined;
  }

  close(): void {
    this.closed = true;
  }

  private async load(tick: number): Promise<void> {
    this.busy = true;
    const { last: knownLast } = this;
    try {
      const bytes = await this.recording.segment(tick);
      if (this.closed) return;
      const [first = 0, last = 0] = this.playback.load(bytes);
      if (first > tick) this.first = first;
      // An answer from before the recording grew says nothing of its new end.
      if (last <= tick && this.last === knownLast) this.last = last;
      if (this.failure?.tick === tick) this.failure = undefined;
    } catch (error) {
      const damaged = !(error instanceof LobbyError) || error.code === "unreadable";
      this.failure = { tick, reason: messageOf(error), damaged };
      this.retryInS = RETRY_S;
    } finally {
      this.busy = false;
    }
  }
}
