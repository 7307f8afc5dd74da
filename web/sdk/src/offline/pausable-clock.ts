/** A clock that can stand still, and then goes on from where it stood. */
export class PausableClock {
  private skippedMs = 0;
  private stoodAtMs: number | undefined;

  constructor(private readonly nowMs: () => number) {}

  read(): number {
    return this.stoodAtMs ?? this.nowMs() - this.skippedMs;
  }

  setPaused(paused: boolean): void {
    const readMs = this.read();
    if (this.stoodAtMs !== undefined) this.skippedMs = this.nowMs() - readMs;
    this.stoodAtMs = paused ? readMs : undefined;
  }
}
