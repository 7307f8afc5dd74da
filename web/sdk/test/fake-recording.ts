import { type Note, type Playback, type Recording, Replay, type Summary } from "../src";

const SEGMENT_TICKS = 100;
const SAMPLE_TICKS = 2;
export const TICK_HZ = 10;

const DOT = [{ name: "dot", fields: [{ name: "x", type: "number" }] }];

type Span = [first: number, last: number];

/** Keeps the contract of the real one. Its entity's `x` is the tick, and it notes every tenth. */
class FakePlayback implements Playback {
  private spans: Span[] = [];
  private drawn = 0;

  schema = () => JSON.stringify(DOT);
  free = () => void (this.spans = []);

  load(bytes: Uint8Array) {
    const span: Span = JSON.parse(new TextDecoder().decode(bytes));
    this.spans = [...this.spans.filter(([first]) => first !== span[0]), span].slice(-3);
    return Uint32Array.from(span);
  }

  span(tick: number) {
    const span =
      this.spans.find(([first, last]) => first <= tick && tick < last) ??
      this.spans.find(([, last]) => tick === last);
    return span && Uint32Array.from(span);
  }

  draw(tick: number) {
    return this.span(tick) && Float64Array.of(7, 0, (this.drawn = tick));
  }

  players() {
    const late = this.drawn >= 1100 ? [{ seat: 4, name: "Bo", entity: 8 }] : [];
    return JSON.stringify([{ seat: 1, name: "Ada", entity: 7 }, ...late]);
  }

  next(tick: number) {
    const reaches = this.spans.some(([first, last]) => first <= tick && tick < last);
    return reaches ? (Math.floor(tick / SAMPLE_TICKS) + 1) * SAMPLE_TICKS : undefined;
  }

  previous(tick: number) {
    const reaches = this.spans.some(([first, last]) => first < tick && tick <= last);
    return reaches ? (Math.ceil(tick / SAMPLE_TICKS) - 1) * SAMPLE_TICKS : undefined;
  }

  notes(after: number, upTo: number) {
    const ticks = Array.from({ length: upTo - after }, (_, index) => after + 1 + index);
    const notes = ticks
      .filter((tick) => tick % 10 === 0 && this.span(tick))
      .flatMap((tick) => [
        { type: "event", tick },
        { type: "bookmark", tick },
      ]);
    return JSON.stringify(notes);
  }
}

/** A replay of ticks 1000 to 1500, whose manifest claims a little more at both ends. */
export async function scriptedReplay(status = "complete", expected: object[] = DOT) {
  const file = {
    last: 1500,
    status,
    notes: [] as Partial<Note | { type: string }>[],
    /** By the first tick of a segment. */
    faults: new Map<number, Error>(),
    requests: [] as number[],
    manifests: 0,
    /** The `after` of each request for the timeline. */
    afters: [] as (number | undefined)[],
  };
  const summary = () => ({ status: file.status, first_tick: 998, last_tick: file.last + 1 });
  const recording: Recording = {
    manifest: async () => {
      file.manifests++;
      return JSON.stringify({ game: "dots", tick_hz: TICK_HZ, ...summary() });
    },
    summary: async () => summary() as Summary,
    timeline: async (after) => {
      file.afters.push(after);
      const notes = (file.notes as Note[]).filter(({ tick }) => !(tick <= (after ?? -1)));
      return { notes, thinned: [], damage: null };
    },
    segment: async (tick) => {
      file.requests.push(tick);
      const inside = Math.min(Math.max(tick, 1000), file.last - 1);
      const first = inside - (inside % SEGMENT_TICKS);
      if (file.faults.has(first)) throw file.faults.get(first);
      const span = [first, Math.min(first + SEGMENT_TICKS, file.last)];
      return new TextEncoder().encode(JSON.stringify(span));
    },
  };
  const bindings = { Playback: FakePlayback, gameSchema: () => JSON.stringify(expected) };
  const replay = await Replay.open(recording, bindings);
  /** Draws frames, and lets each one's requests be answered. */
  const draw = async (count: number, dtS = 0.25) => {
    const frames = [];
    for (let made = 0; made < count; made++) {
      frames.push({ ...replay.draw(dtS), tick: replay.shownTick });
      await new Promise((resolve) => setImmediate(resolve));
    }
    return frames;
  };
  return { replay, file, draw };
}
