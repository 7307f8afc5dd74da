import type { Entity } from "./entities.js";
import type { RunStatus } from "./run.js";
import type { ChatLine, Emote, Member, Refused, Vote } from "./social.js";

/** The types that one game gives to a client. */
export interface GameTypes {
  entity: Entity;
  input: object;
  press: string;
  command: unknown;
  event: unknown;
  message: unknown;
}

/** What carries unreliable messages: the WebSocket, or a WebRTC data channel. */
export type Lane = "ws" | "rtc";

/** Who steps a room's game: the server, every client, or both. The session hides the difference. */
export type Mode = "snapshots" | "lockstep" | "referee";

/** The host has let this client in. */
export interface Welcome {
  type: "welcome";
  /** A spectator has no seat, no name and no `resume`. */
  seat: number | null;
  name: string;
  /** The level, as JSON. */
  level: string;
  /** What the game says there is to draw, parsed. It is null for a game that describes nothing. */
  scene: unknown;
  /** The lines that `say({ quick })` sends, and the names for `say({ emote })`. */
  quick_chat: string[];
  emotes: string[];
  mode: Mode;
  tick_hz: number;
  snapshot_hz: number;
  /** The secret that takes the seat back after a drop. */
  resume: string | null;
}

/** The room has changed level, or a dev server has reloaded it. Everybody keeps their seat. */
export interface LevelChange extends Pick<Welcome, "level" | "scene"> {
  type: "level";
}

/** This client's game had diverged from the room's, and has been put right. */
export interface Resynced {
  type: "resynced";
  tick: number;
  /** Where the two first differed, and the value on each side. */
  entity: number | null;
  field: string;
  left: unknown;
  right: unknown;
}

/** The client has left the room for good. It is a client's last event, and it comes once. */
export interface Closed {
  type: "closed";
  /** A WebSocket close code. `CloseCode` names some. */
  code: number;
  /** A sentence for the player. */
  reason: string;
}

/** What a client reports, by name. */
export interface Events<G extends GameTypes = GameTypes> {
  /** The host has named its game. A welcome or a refusal follows. */
  greeted: { type: "greeted"; game: string };
  /** The level is too big for a `welcome` or a `level`, and the client is fetching it. */
  need_level: { type: "need_level"; hash: string };
  /** It comes once, however often the client resumes. */
  welcome: Welcome;
  /** The entities start afresh. It follows `resumed` if the level changed during the drop. */
  level: LevelChange;
  /** The connection has dropped. `resumed` or `closed` follows. */
  reconnecting: { type: "reconnecting" };
  /** Play goes on in the same seat. A `joined` follows for everyone in the room. */
  resumed: { type: "resumed" };
  /** The room is on another server, and the client is connecting to that. */
  moved: { type: "moved"; url: string };
  /** Play goes on there, with no press or command lost. Before the welcome, `welcome` comes instead. */
  followed: { type: "followed" };
  /** A data channel has opened, or has been given up for a reason. */
  lane: { type: "lane"; lane: Lane; reason: string };
  /** A sentence from the server, for the player. */
  notice: { type: "notice"; text: string };
  joined: { type: "joined"; seat: number } & Member;
  left: { type: "left"; seat: number };
  chat: ChatLine;
  emote: Emote;
  vote: Vote;
  refused: Refused;
  /** The room is a run. It follows each welcome, and each change of phase or of a seat. */
  run: { type: "run"; status: RunStatus };
  /** A reliable message from the game to this player. */
  message: { type: "message"; message: G["message"] };
  /** A cosmetic event, such as a crash. */
  event: { type: "event"; tick: number; entity: number; event: G["event"] };
  resynced: Resynced;
  closed: Closed;
}

/** Calls listeners by an event's `type`. */
export class Emitter<M extends Record<keyof M, { type: keyof M }>> {
  private readonly listeners = new Map<keyof M, Set<(event: never) => void>>();

  /** Adds a listener until `signal` aborts, and returns a function that removes it. */
  on<T extends keyof M>(
    type: T,
    listener: (event: M[T]) => void,
    signal?: AbortSignal,
  ): () => void {
    const listeners = this.listeners.get(type) ?? new Set();
    const remove = (): void => void listeners.delete(listener);
    if (!signal?.aborted) this.listeners.set(type, listeners.add(listener));
    signal?.addEventListener("abort", remove);
    return remove;
  }

  protected emit(event: M[keyof M]): void {
    for (const listener of this.listeners.get(event.type) ?? []) listener(event as never);
  }
}
