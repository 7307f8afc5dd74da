import { type Entity, EntityDecoder } from "../entities.js";
import { messageOf } from "../errors.js";
import type { GameTypes } from "../events.js";
import { worldPosition } from "../placement.js";
import type { Schema, Vector } from "../schema.js";
import {
  type Frame,
  type GameEvent,
  publicReadings,
  type Reading,
  type Review,
  seatToFollow,
  type Watchable,
} from "../source.js";
import type { Playback, PlaybackClass } from "./bindings.js";
import { Playhead, type Run } from "./playhead.js";
import type { Manifest, Note, Recording, Timeline } from "./recording.js";
import { Segments } from "./segments.js";
import { extended } from "./timeline.js";

/** The speeds that a page offers. Any between the first and the last works. */
export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4, 8];
/** How often a live recording is asked whether it has grown. */
const REFRESH_S = 2;

/** The parts of the WASM bindings that a replay uses. */
export interface ReplayBindings {
  Playback: PlaybackClass;
  gameSchema(game: string): string | undefined;
}

/** A recording that is being watched. It starts paused, and works only while it is drawn. */
export class Replay<G extends GameTypes = GameTypes> implements Watchable<G>, Review<G> {
  /** The last that was read. A live recording's changes. */
  manifest: Manifest;
  /** It is empty until it has loaded, which playing does not wait for. */
  timeline: Timeline<G> = { notes: [], thinned: [], damage: null };
  readonly review: Review<G> = this;
  readonly names = new Map<number, string>();
  /** The tick of the entities that were last drawn. It trails the playhead while a segment loads. */
  shownTick: number | undefined;
  private readonly playback: Playback;
  private readonly schema: Schema;
  private readonly decoder: EntityDecoder<G["entity"]>;
  private readonly plainDecoder: EntityDecoder;
  private readonly segments: Segments;
  private readonly playhead: Playhead;
  private readonly bodies = new Map<number, number>();
  /** The rows that the plain decoder has yet to see. */
  private rows: Float64Array | undefined;
  private wanted: number | undefined;
  private refreshInS = 0;
  /** The tick of the latest note that has been read. */
  private notedTick: number | undefined;
  private loadingTimeline: Promise<void> | undefined;

  /** Rejects with a sentence if the recording cannot be played. */
  static async open<G extends GameTypes = GameTypes>(
    recording: Recording,
    bindings: ReplayBindings,
  ): Promise<Replay<G>> {
    return new Replay(recording, await recording.manifest(), bindings);
  }

  private constructor(
    private readonly recording: Recording,
    manifestJson: string,
    { Playback, gameSchema }: ReplayBindings,
  ) {
    this.manifest = JSON.parse(manifestJson);
    this.playback = new Playback(manifestJson);
    this.schema = JSON.parse(this.playback.schema());
    this.decoder = new EntityDecoder(this.schema, JSON.parse(gameSchema(this.game) ?? "[]"));
    this.plainDecoder = new EntityDecoder(this.schema);
    this.segments = new Segments(recording, this.playback, this.manifest);
    this.playhead = new Playhead(this.segments, this.playback, this.tickHz);
  }

  get game(): string {
    return this.manifest.game;
  }

  get level(): string {
    return this.manifest.level;
  }

  get tickHz(): number {
    return this.manifest.tick_hz;
  }

  get notes(): readonly Note<G>[] {
    return this.timeline.notes;
  }

  /** The first and the last tick that can be shown. */
  get range(): { readonly first: number; readonly last: number } {
    return this.segments;
  }

  get tick(): number {
    return this.playhead.tick;
  }

  /** `waiting` is for a segment. `problem` says why one did not load, or was skipped. */
  get state(): Readonly<Pick<Playhead, "playing" | "speed" | "waiting" | "problem">> {
    return this.playhead;
  }

  get seat(): number | undefined {
    return seatToFollow(this.names, this.wanted);
  }

  get focus(): number {
    return this.bodies.get(this.seat ?? -1) ?? 0;
  }

  /** At the end of a finished recording, it starts again. */
  play(): void {
    if (this.isOver()) this.seek(this.range.first);
    this.playhead.play();
  }

  pause(): void {
    this.playhead.playing = false;
  }

  setSpeed(speed: number): void {
    this.playhead.speed = Math.min(Math.max(speed, SPEEDS[0]!), SPEEDS.at(-1)!);
  }

  /** Pauses at the next or the previous sample. */
  step(direction: 1 | -1): void {
    this.playhead.step(direction);
  }

  seek(tick: number): void {
    if (!Number.isNaN(tick)) this.playhead.seek(tick);
  }

  jumpTo({ view_tick }: Pick<Note, "view_tick">): void {
    this.pause();
    this.seek(view_tick);
  }

  follow(seat: number): void {
    this.wanted = seat;
  }

  /** A recording holds the whole room. */
  roam(): void {}

  draw(dtS: number): Frame<G> {
    const { playhead } = this;
    const run = playhead.advance(dtS);
    const cut = this.show(playhead.tick) && playhead.jumped;
    if (cut) playhead.jumped = false;
    if (this.isOver()) this.pause();
    // A file is read by one operation at a time, so the first picture goes before the timeline.
    this.loadingTimeline ??= this.loadTimeline();
    this.watchGrowth(dtS);
    const gameDtS = (run.to - run.from) / this.tickHz;
    const { entities } = this.decoder;
    return { entities, tick: playhead.tick, events: this.eventsOf(run), gameDtS, cut };
  }

  locate(id: number): Vector | undefined {
    return worldPosition(id, this.recorded(), this.schema);
  }

  inspect(id: number): Reading[] | undefined {
    return publicReadings(this.recorded().get(id), this.schema);
  }

  /** Releases its WASM memory. Do not draw it again. */
  close(): void {
    this.segments.close();
    this.playback.free();
  }

  /** The entities with nothing filled in. */
  private recorded(): ReadonlyMap<number, Entity> {
    if (this.rows) this.plainDecoder.decode(this.rows);
    this.rows = undefined;
    return this.plainDecoder.entities;
  }

  private isOver(): boolean {
    return this.manifest.status !== "live" && this.tick >= this.range.last;
  }

  /** Says whether the entities are now those of the tick. If not, the last ones stand. */
  private show(tick: number): boolean {
    if (tick === this.shownTick) return true;
    const rows = this.playback.draw(tick);
    if (!rows) return false;
    this.decoder.decode(rows);
    [this.rows, this.shownTick] = [rows, tick];
    this.names.clear();
    this.bodies.clear();
    for (const { seat, name, entity } of JSON.parse(this.playback.players())) {
      this.names.set(seat, name);
      this.bodies.set(seat, entity);
    }
    return true;
  }

  private eventsOf({ from, to }: Run): GameEvent<G>[] {
    if (Math.floor(to) <= from) return [];
    const notes: Note<G>[] = JSON.parse(this.playback.notes(Math.floor(from), Math.floor(to)));
    return notes.filter((note) => note.type === "event");
  }

  private async loadTimeline(): Promise<void> {
    try {
      const after = this.notedTick;
      const later = (await this.recording.timeline(after)) as Timeline<G>;
      const notes = later.notes.filter(({ tick }) => after === undefined || tick > after);
      this.notedTick = notes.at(-1)?.tick ?? after;
      this.timeline = extended(this.timeline, { ...later, notes });
    } catch (error) {
      this.timeline = { ...this.timeline, damage: messageOf(error) };
    }
  }

  private watchGrowth(dtS: number): void {
    this.refreshInS -= dtS;
    if (this.manifest.status === "live" && this.refreshInS <= 0) void this.refresh();
  }

  private async refresh(): Promise<void> {
    this.refreshInS = Infinity;
    try {
      const before = this.manifest;
      this.manifest = { ...before, ...(await this.recording.summary?.()) };
      const { last_tick, status } = this.manifest;
      if (last_tick === before.last_tick && status === before.status) return;
      this.segments.last = last_tick;
      this.segments.forget();
      await this.loadingTimeline;
      await this.loadTimeline();
    } catch {
      // What has been read still plays, and the next refresh may fare better.
    } finally {
      this.refreshInS = REFRESH_S;
    }
  }
}
