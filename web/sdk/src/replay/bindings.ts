/** The WASM build's decoder of a recording's view track. It runs no simulation. */
export interface Playback {
  /** The recording's entity kinds, as JSON. */
  schema(): string;
  /** Gives the segment's first and last tick. Only the last three segments are kept. */
  load(segment: Uint8Array): Uint32Array;
  /** The first and last tick of the loaded segment that holds a tick. */
  span(tick: number): Uint32Array | undefined;
  /** Rows as a session's, if a loaded segment holds the tick, which may have a fraction. */
  draw(tick: number): Float64Array | undefined;
  /** `[{seat, name, entity}]` as of the last draw, as JSON. */
  players(): string;
  /** The nearest sample after a tick, in the loaded segments that reach it. */
  next(tick: number): number | undefined;
  previous(tick: number): number | undefined;
  /** Every note of the loaded segments with `after < tick <= upTo`, as JSON. */
  notes(after: number, upTo: number): string;
  free(): void;
}

export type PlaybackClass = new (manifestJson: string) => Playback;

/** The WASM build's reader of a file. A method that gives nothing needs bytes first. */
export interface RecordingFile {
  manifest(): string | undefined;
  timeline(): string | undefined;
  segment(tick: number): Uint8Array | undefined;
  /** The offset and the length of the bytes that it needs. */
  need(): Float64Array;
  provide(offset: number, bytes: Uint8Array): void;
  free(): void;
}

export type RecordingFileClass = new (name: string, size: number) => RecordingFile;
