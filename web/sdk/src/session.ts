import type { Events, GameTypes } from "./events.js";
import type { RawRunStatus } from "./run.js";
import type { Heard } from "./social.js";

/** The events that come from a session. The others are the client's own. */
export type SessionEvent<G extends GameTypes> =
  | Events<G>[
      | "need_level"
      | "welcome"
      | "level"
      | "joined"
      | "left"
      | "message"
      | "event"
      | "resynced"
      | "moved"
      | "followed"
      | "closed"]
  | { type: "heard"; heard: Heard }
  | { type: "run"; status: RawRunStatus };

/** The client session that the WASM build exports. It has no socket and no clock of its own. */
export interface Session {
  /** Takes one binary message from the host. */
  receive(nowMs: number, bytes: Uint8Array): void;
  /** Runs the ticks that are due. */
  update(nowMs: number): void;
  /** The next binary message for the host. */
  pollTransmit(): Uint8Array | undefined;
  /** The next event, as JSON. */
  pollEvent(): string | undefined;
  /** Answers a `need_level` event. The `welcome` or the `level` follows. */
  provideLevel(nowMs: number, text: string): void;
  /** Answers a `moved` event. The next message is the new server's greeting. */
  reconnect(): void;
  /** Sets the held input, as JSON. */
  setInput(json: string): void;
  /** Counts one press of a button. */
  press(name: string): void;
  /** Sends a command, as JSON. Throws if it is none of the game's. */
  command(json: string): void;
  /** Chats or votes, as JSON. Returns whether there was a room to say it in. */
  say(json: string): boolean;
  /** The game's entity kinds, as JSON. */
  schema(): string;
  /** Rows back to back: an id, a kind's index, then the numbers of each field. */
  draw(nowMs: number): Float64Array;
  /** The same rows, of the newest snapshot as the host sent it. */
  drawHost(): Float64Array;
  /** The id of the entity of the local player, or of the watched one, or 0. */
  focus(): number;
  /** Centres what a spectator is sent on a player. */
  watchSeat(seat: number): void;
  /** Centres what a spectator is sent on a point. It may be called in every frame. */
  watchPoint(x: number, y: number, z: number): void;
  /** {@link Stats}, as JSON. */
  stats(): string;
  /** Simulates a worse link. */
  setLink(rttMs: number, jitterMs: number, loss: number): void;
  /** Releases its WASM memory. */
  free(): void;
}

/** The `Session` class of the WASM bindings. */
export interface SessionClass {
  /** The game that the host's first message names. Throws if it is not a greeting. */
  gameOf(greeting: Uint8Array): string;
  /** Whether a message may be lost, repeated or overtaken. */
  isUnreliable(message: Uint8Array): boolean;
  /** Takes an account's JWT, and an earlier welcome's `resume`. Throws if it lacks the game. */
  new (game: string, nowMs: number, token?: string, resume?: string, spectate?: boolean): Session;
}

/** Trouble added to the real link. */
export interface Link {
  rttMs: number;
  jitterMs: number;
  /** The share of packets dropped, from 0 to 1. */
  loss: number;
}

/** The session's measurements of itself. */
export interface Stats {
  rtt_ms: number;
  jitter_ms: number;
  loss_down: number;
  loss_up: number;
  lead_ticks: number;
  interpolation_delay_ms: number;
  /** The tick at which what is not predicted was last drawn. It may be between two. */
  drawn_tick: number;
  /** At the latest snapshot. */
  prediction_error_m: number;
  entities: number;
  predicted: number;
  /** The latest that a client which steps the game has reported. */
  last_hash: { tick: number; hash: string } | null;
  /** This and the fields below are running totals. */
  bytes_down: number;
  bytes_up: number;
  snapshots: number;
  rollbacks: number;
  late_inputs: number;
  hashes: number;
  resyncs: number;
}
