import type { Playback } from "./bindings.js";
import type { Segments } from "./segments.js";

/** How long play goes on before it stops telling of damage that it has skipped. */
const DAMAGE_TOLD_S = 8;

/** The ticks that the playhead has run through in one frame. */
export interface Run {
  from: number;
  to: number;
}

/** A replay's clock. It moves only over what is loaded, and asks for what it waits for. */
export class Playhead {
  tick: number;
  playing = false;
  speed = 1;
  /** Whether it is held up by a segment that has yet to load. */
  waiting = false;
  /** Why it is held up, or why it has just skipped. */
  problem: string | undefined;
  /** Whether it has jumped. Whoever draws clears it. */
  jumped = false;
  /** Steps that have been asked for and not taken. Backwards is negative. */
  private steps = 0;
  /** The last tick found damaged, while it looks for the far side of the damage. */
  private skipped: number | undefined;
  private damage: string | undefined;
  private sinceDamageS = 0;

  constructor(
    private readonly segments: Segments,
    private readonly playback: Playback,
    private readonly tickHz: number,
  ) {
    this.tick = segments.first;
  }

  seek(tick: number): void {
    this.jump(tick);
    this.steps = 0;
    this.problem = this.damage = this.skipped = undefined;
    this.segments.forget();
  }

  play(): void {
    this.playing = true;
    this.steps = 0;
  }

  step(direction: 1 | -1): void {
    this.playing = false;
    this.steps += direction;
  }

  /** Lets time pass. */
  advance(dtS: number): Run {
    const { segments } = this;
    segments.wait(dtS);
    this.waiting = false;
    this.problem = this.damage;
    this.tick = this.clamped(this.tick);
    const reach = segments.reach(this.tick);
    if (reach === undefined) this.waitFor(Math.floor(this.tick));
    else if (this.skipped !== undefined) this.land(this.skipped);
    else if (this.steps !== 0) return this.takeStep();
    else if (this.playing) return this.run(dtS, reach);
    else segments.prefetch(this.tick);
    return { from: this.tick, to: this.tick };
  }

  private run(dtS: number, reach: number): Run {
    const from = this.tick;
    const to = Math.min(from + dtS * this.tickHz * this.speed, reach, this.segments.last);
    this.tick = to;
    if ((this.sinceDamageS += dtS) > DAMAGE_TOLD_S) this.damage = undefined;
    if (to === reach && to < this.segments.last) this.waitFor(to);
    else this.segments.prefetch(to);
    return { from, to };
  }

  private takeStep(): Run {
    const { playback, segments, tick: from } = this;
    const forwards = this.steps > 0;
    const to = forwards ? playback.next(Math.floor(from)) : playback.previous(Math.ceil(from));
    if (to !== undefined) {
      this.steps -= Math.sign(this.steps);
      this.tick = to;
      if (forwards) return { from, to };
      this.jumped = true;
    } else if (forwards ? from >= segments.last : from <= segments.first) {
      this.steps = 0;
    } else {
      this.waitFor(forwards ? Math.floor(from) : Math.ceil(from) - 1);
    }
    return { from: this.tick, to: this.tick };
  }

  private waitFor(tick: number): void {
    const failure = this.segments.require(tick);
    this.waiting = !failure?.damaged;
    if (failure) this.problem = failure.reason;
    if (!failure?.damaged) return;
    this.damage = failure.reason;
    this.sinceDamageS = 0;
    this.steps = 0;
    if (!this.playing) return;
    // Nothing says where a damaged segment ends, so try each second of it.
    this.skipped = tick;
    this.jump(tick + this.tickHz);
  }

  /** Goes back to the start of the first good segment after damage. */
  private land(damaged: number): void {
    const start = this.playback.span(Math.floor(this.tick))?.[0] ?? this.tick;
    if (start > damaged) this.jump(start);
    this.skipped = undefined;
  }

  private jump(tick: number): void {
    this.tick = this.clamped(tick);
    this.jumped = true;
  }

  private clamped(tick: number): number {
    return Math.min(Math.max(tick, this.segments.first), this.segments.last);
  }
}
