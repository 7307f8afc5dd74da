import type { RoomState, ServerState } from "@tickhost/sdk";

export const HISTORY_S = 300;

/** What happened between two answers. One with nothing in it is a gap in the plots. */
export interface Sample {
  timeS: number;
  /** The mean step of all rooms, and of each. A room that took no step is left out. */
  stepMs?: number;
  roomStepMs: Map<string, number>;
  /** The highest p99 among the rooms that stepped. */
  p99Ms?: number;
  /** In bytes a second. */
  lanes: Map<string, { up: number; down: number }>;
}

/** Turns a server's running totals into rates, and keeps the last five minutes of them. */
export class History {
  readonly samples: Sample[] = [];
  private last: ServerState | undefined;

  add(state: ServerState, timeS: number): void {
    const { last } = this;
    const sameRun = last?.server_id === state.server_id && last.uptime_ms < state.uptime_ms;
    if (sameRun) this.push({ timeS, ...steps(last, state), lanes: rates(last, state) });
    else this.addGap(timeS);
    this.last = state;
  }

  /** Notes that no answer came. The next totals may be those of another process. */
  addGap(timeS: number): void {
    this.last = undefined;
    this.push({ timeS, roomStepMs: new Map(), lanes: new Map() });
  }

  /** The lanes that have carried anything in the samples. */
  get lanes(): string[] {
    const used = this.samples.flatMap(({ lanes }) =>
      [...lanes].filter(([, { up, down }]) => up + down > 0).map(([name]) => name),
    );
    return [...new Set(used)].toSorted();
  }

  private push(sample: Sample): void {
    // The second test is for a clock that was set back.
    const kept = this.samples.filter(
      ({ timeS }) => timeS >= sample.timeS - HISTORY_S && timeS < sample.timeS,
    );
    this.samples.splice(0, Infinity, ...kept, sample);
  }
}

function steps(before: ServerState, now: ServerState): Omit<Sample, "timeS" | "lanes"> {
  const earlier = new Map<string, RoomState>(before.rooms.map((room) => [room.id, room]));
  const roomStepMs = new Map<string, number>();
  let [allSteps, allUs, p99Us] = [0, 0, 0];
  for (const room of now.rooms) {
    const old = earlier.get(room.id);
    if (old?.epoch !== room.epoch) continue;
    const [taken, us] = [room.steps - old.steps, room.step_total_us - old.step_total_us];
    // A room that has opened again under its id counts from zero.
    if (taken <= 0 || us < 0) continue;
    roomStepMs.set(room.id, us / taken / 1000);
    allSteps += taken;
    allUs += us;
    p99Us = Math.max(p99Us, room.step_us.p99);
  }
  if (allSteps === 0) return { roomStepMs };
  return { roomStepMs, stepMs: allUs / allSteps / 1000, p99Ms: p99Us / 1000 };
}

function rates(before: ServerState, now: ServerState): Sample["lanes"] {
  const spanS = (now.uptime_ms - before.uptime_ms) / 1000;
  const lanes: Sample["lanes"] = new Map();
  for (const [name, total] of Object.entries(now.bytes)) {
    const old = before.bytes[name] ?? { up: 0, down: 0 };
    const [up, down] = [(total.up - old.up) / spanS, (total.down - old.down) / spanS];
    if (up >= 0 && down >= 0) lanes.set(name, { up, down });
  }
  return lanes;
}
