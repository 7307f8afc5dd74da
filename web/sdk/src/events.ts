import type { Entity } from "./entities";

/** The types that one game gives to a client. */
export interface GameTypes {
  entity: Entity;
  input: object;
  press: string;
  event: unknown;
  message: unknown;
}

/** The host has given this client a seat. */
export interface Welcome {
  type: "welcome";
  seat: number;
  name: string;
  /** The level, as JSON. */
  level: string;
  tick_hz: number;
  snapshot_hz: number;
}

/** The connection has ended. It is a client's last event, and it comes once. */
export interface Closed {
  type: "closed";
  /** A WebSocket close code. */
  code: number;
  /** A sentence for the player. */
  reason: string;
}

/** What a client reports, by name. */
export interface Events<G extends GameTypes = GameTypes> {
  /** The host has named its game. A welcome or a refusal follows. */
  greeted: { type: "greeted"; game: string };
  welcome: Welcome;
  joined: { type: "joined"; seat: number; name: string };
  left: { type: "left"; seat: number };
  /** A reliable message from the game to this player. */
  message: { type: "message"; message: G["message"] };
  /** A cosmetic event, such as a crash. */
  event: { type: "event"; tick: number; entity: number; event: G["event"] };
  closed: Closed;
}

/** Calls listeners by an event's `type`. */
export class Emitter<M extends Record<keyof M, { type: keyof M }>> {
  private readonly listeners = new Map<keyof M, Set<(event: never) => void>>();

  /** Adds a listener, and returns a function that removes it. */
  on<T extends keyof M>(type: T, listener: (event: M[T]) => void): () => void {
    const listeners = this.listeners.get(type) ?? new Set();
    this.listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  protected emit(event: M[keyof M]): void {
    for (const listener of this.listeners.get(event.type) ?? []) listener(event as never);
  }
}
