import { EntityDecoder } from "./entities";
import { Emitter, type Events, type GameTypes } from "./events";
import type { Link, Session, SessionClass, Stats } from "./session";

/** A quarter of a 60 Hz tick, and the shortest interval that browsers keep. */
const PUMP_INTERVAL_MS = 4;
const NORMAL_CLOSURE = 1000;
/** The code of a `closed` event that an error on this side caused. It is never sent. */
export const CLIENT_FAULT = 0;

export interface ClientOptions {
  /** The room's WebSocket address. See {@link socketUrl}. */
  url: string;
  /** The class from the WASM bindings, which must have been initialised. */
  Session: SessionClass;
  /** Replaces `new WebSocket(url)`. */
  openSocket?: (url: string) => WebSocket;
  /** Replaces `performance.now()`. */
  nowMs?: () => number;
}

/** The WebSocket address of a path relative to a page, secure if the page is. */
export function socketUrl(path: string, pageUrl: string): string {
  const url = new URL(path, pageUrl);
  return url.href.replace(/^http/, "ws");
}

/**
 * One connection to a room. It runs the session from a timer and after each message, so the
 * network does not wait for a frame. Before the greeting and after the close, there is no session,
 * and what would use it does nothing.
 */
export class Client<G extends GameTypes = GameTypes> extends Emitter<Events<G>> {
  private readonly socket: WebSocket;
  private readonly sessionClass: SessionClass;
  private readonly nowMs: () => number;
  private readonly timer: ReturnType<typeof setInterval>;
  private readonly roster = new Map<number, string>();
  private session: Session | undefined;
  private decoder = new EntityDecoder<G["entity"]>([]);
  private link: Link | undefined;
  private ownSeat: number | undefined;
  private sentInput = "";
  private closed = false;

  constructor(options: ClientOptions) {
    super();
    this.sessionClass = options.Session;
    this.nowMs = options.nowMs ?? (() => performance.now());
    this.socket = options.openSocket?.(options.url) ?? new WebSocket(options.url);
    this.socket.binaryType = "arraybuffer";
    this.socket.addEventListener("message", ({ data }) => this.receive(data));
    this.socket.addEventListener("close", ({ code, reason }) => {
      const silent = this.session ? "The connection was lost." : "The server did not answer.";
      this.finish(code, reason || silent);
    });
    this.timer = setInterval(() => this.pump(), PUMP_INTERVAL_MS);
  }

  /** The local player's seat, once welcomed. */
  get seat(): number | undefined {
    return this.ownSeat;
  }

  /** The name in each taken seat. */
  get names(): ReadonlyMap<number, string> {
    return this.roster;
  }

  /** The id of the local player's entity, or 0. */
  get focus(): number {
    return this.use((session) => session.focus()) ?? 0;
  }

  /** The entities as they should be drawn now, by id. The next call overwrites them. */
  draw(): ReadonlyMap<number, G["entity"]> {
    // The timer may have been held up by the last frame.
    this.pump();
    this.use((session) => this.decoder.decode(session.draw(this.nowMs())));
    return this.decoder.entities;
  }

  /** Sets the input that is held until the next call. */
  setInput(input: G["input"]): void {
    const json = JSON.stringify(input);
    if (json === this.sentInput) return;
    this.use((session) => {
      session.setInput(json);
      this.sentInput = json;
    });
  }

  /** Counts one press. Call it from the device's event handler, so that no tap is lost. */
  press(name: G["press"]): void {
    this.use((session) => session.press(name));
  }

  /** Simulates a worse link. Set before the greeting, it applies from the start. */
  setLink(link: Link): void {
    this.link = { ...link };
    this.use((session) => session.setLink(link.rttMs, link.jitterMs, link.loss));
  }

  stats(): Stats | undefined {
    return this.use((session) => JSON.parse(session.stats()) as Stats);
  }

  /** Leaves the room. */
  close(reason = "You left the room."): void {
    this.finish(NORMAL_CLOSURE, reason);
  }

  private receive(data: unknown): void {
    if (this.closed || !(data instanceof ArrayBuffer)) return;
    const bytes = new Uint8Array(data);
    if (!this.session) this.guard(() => this.greet(bytes));
    this.use((session) => session.receive(this.nowMs(), bytes));
    this.pump();
  }

  private greet(greeting: Uint8Array): void {
    const game = this.sessionClass.gameOf(greeting);
    this.session = new this.sessionClass(game, this.nowMs());
    this.decoder = new EntityDecoder(JSON.parse(this.session.schema()));
    if (this.link) this.setLink(this.link);
    this.emit({ type: "greeted", game });
  }

  private pump(): void {
    this.use((session) => {
      session.update(this.nowMs());
      for (let bytes; (bytes = session.pollTransmit());) {
        if (this.socket.readyState === this.socket.OPEN) this.socket.send(bytes);
      }
      // A listener may close the client, which frees the session.
      for (let json; !this.closed && (json = session.pollEvent());) {
        this.dispatch(JSON.parse(json));
      }
    });
  }

  private dispatch(event: Events<G>[keyof Events]): void {
    if (event.type === "closed") return this.finish(event.code, event.reason);
    if (event.type === "welcome") this.ownSeat = event.seat;
    if (event.type === "welcome" || event.type === "joined")
      this.roster.set(event.seat, event.name);
    if (event.type === "left") this.roster.delete(event.seat);
    this.emit(event);
  }

  private use<T>(action: (session: Session) => T): T | undefined {
    const session = this.session;
    return session && this.guard(() => action(session));
  }

  /** An error ends the connection: after a panic, a WASM session cannot be trusted. */
  private guard<T>(action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      if (this.closed) throw error;
      this.finish(CLIENT_FAULT, error instanceof Error ? error.message : String(error));
      return undefined;
    }
  }

  private finish(code: number, reason: string): void {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.timer);
    this.socket.close(NORMAL_CLOSURE);
    const session = this.session;
    this.session = undefined;
    try {
      session?.free();
    } catch {
      // A session that panicked is still borrowed, and refuses to be freed.
    }
    this.emit({ type: "closed", code, reason });
  }
}
