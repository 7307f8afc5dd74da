import { resumeUrl } from "./addresses.js";
import { type ClientOptions, type ClientSettings, withDefaults } from "./client-options.js";
import { CloseCode, isAccident } from "./close-codes.js";
import { Connection } from "./connection.js";
import { messageOf } from "./errors.js";
import type { GameTypes, Lane, Welcome } from "./events.js";
import { openSession, release } from "./lifetime.js";
import { GRACE_MS, Outage, RUN_GRACE_MS } from "./outage.js";
import { Room } from "./room.js";
import { RunningClock } from "./running-clock.js";
import { LiveScene } from "./live-scene.js";
import type { Schema, Vector } from "./schema.js";
import type { Link, Session, SessionEvent, Stats } from "./session.js";
import type { DebugCommand } from "./signals.js";
import { jsonOf, type Say } from "./social.js";

/** A quarter of a 60 Hz tick, and the shortest interval that browsers keep. */
const PUMP_INTERVAL_MS = 4;
const LOST = "The connection was lost.";

/**
 * A seat in a room, or a spectator's place, over as many connections as it takes. It runs the session
 * from a timer and after each message, so the network does not wait for a frame. Before the greeting,
 * between connections and after the close there is no session, and what would use it does nothing.
 */
export class Client<G extends GameTypes = GameTypes> extends Room<G> {
  private readonly settings: ClientSettings;
  private readonly clock: RunningClock;
  private readonly timer: ReturnType<typeof setInterval>;
  private url: string;
  private connection: Connection | undefined;
  private session: Session | undefined;
  private game: string | undefined;
  private outage: Outage | undefined;
  private scene = new LiveScene<G["entity"]>([]);
  private link: Link | undefined;
  private sentInput = "";
  private fetchingLevel = false;
  private moving = false;
  private closed = false;

  constructor(options: ClientOptions) {
    super(options.resume);
    this.settings = withDefaults(options);
    this.clock = new RunningClock(this.settings.nowMs);
    this.url = options.url;
    this.connect(options.resume ? resumeUrl(this.url) : this.url);
    this.timer = setInterval(() => this.tick(), PUMP_INTERVAL_MS);
  }

  /** The id of the entity of the local player, or of the watched one, or 0. */
  get focus(): number {
    return this.scene.focus(this.use((session) => session.focus()) ?? 0);
  }

  /** The game's entity kinds, once greeted. */
  get schema(): Schema {
    return this.scene.schema;
  }

  /** What carries inputs and snapshots now. */
  get lane(): Lane {
    return this.connection?.lane ?? "ws";
  }

  /** The entities as they should be drawn now, by id. The next call overwrites them. */
  draw(): ReadonlyMap<number, G["entity"]> {
    // The timer may have been held up by the last frame.
    this.pump();
    this.use((session) => this.scene.update(session.draw(this.settings.nowMs())));
    return this.scene.entities;
  }

  /** The newest snapshot, neither predicted nor interpolated. The next call overwrites it. */
  ghosts(): ReadonlyMap<number, G["entity"]> {
    return this.use((session) => this.scene.ghosts(session.drawHost())) ?? this.scene.ghosts();
  }

  /** Sets the input that is held until the next call. */
  setInput(input: G["input"]): void {
    const json = JSON.stringify(input);
    if (json === this.sentInput) return;
    this.use((session) => {
      session.setInput(json);
      this.sentInput = json;
    });
    // Between connections it waits for the next session.
    if (this.outage) this.sentInput = json;
  }

  /** Counts one press. Call it from the device's event handler, so that no tap is lost. */
  press(name: G["press"]): void {
    if (!this.outage) this.use((session) => session.press(name));
  }

  /** Sends one of the game's commands, reliably. Between connections it is dropped. */
  command(command: G["command"]): void {
    if (!this.outage) this.use((session) => session.command(JSON.stringify(command)));
  }

  /** Chats, emotes or votes. Returns false, and does not, while there is no connection. */
  say(say: Say): boolean {
    return !this.outage && (this.use((session) => session.say(jsonOf(say))) ?? false);
  }

  /** Centres what a spectator is sent on a seat's player, or on a point, until the next drop. */
  watch(target: number | Vector): void {
    if (typeof target === "number") this.use((session) => session.watchSeat(target));
    else this.use((session) => session.watchPoint(...target));
  }

  /** Simulates a worse link. Set before the greeting, it applies from the start. */
  setLink(link: Link): void {
    this.link = { ...link };
    this.use((session) => session.setLink(link.rttMs, link.jitterMs, link.loss));
  }

  /** The running totals start again after a resume. */
  stats(): Stats | undefined {
    return this.use((session) => JSON.parse(session.stats()) as Stats);
  }

  /** Only a server with `--debug-commands` obeys. */
  debug(command: DebugCommand): void {
    const seated = this.welcome && !this.outage && !this.moving;
    if (seated) this.connection?.signal({ type: "debug", command });
  }

  /** Leaves the room, and frees the seat at once. */
  close(reason = "You left the room."): void {
    this.finish(CloseCode.quit, reason);
  }

  /** Ends this client as a drop would, so that the seat waits for its `resumeToken`. */
  suspend(): void {
    this.disconnect(CloseCode.timedOut);
    this.finish(CloseCode.lost, LOST);
  }

  private connect(url: string): void {
    this.connection = new Connection(this.settings.openSocket(url), this.clock, {
      receive: (bytes) => this.receive(bytes),
      report: (event) => this.emit(event),
      ended: (code, reason) => this.lose(code, reason),
    });
  }

  private tick(): void {
    const { connection, outage, clock } = this;
    if (connection) {
      if (this.fetchingLevel) connection.expectMessages();
      if (connection.isSilent(this.welcome !== undefined)) return this.lose(CloseCode.lost, "");
      connection.poll();
      this.pump();
    } else if (outage?.isHopeless(clock.read())) {
      this.finish(CloseCode.lost, LOST);
    } else if (outage?.isDue(clock.read())) {
      this.guard(() => this.connect(this.settings.spectate ? this.url : resumeUrl(this.url)));
    }
  }

  private receive(bytes: Uint8Array): void {
    if (this.closed) return;
    if (!this.session) this.guard(() => this.greet(bytes));
    this.use((session) => session.receive(this.settings.nowMs(), bytes));
    this.pump();
  }

  private greet(greeting: Uint8Array): void {
    // After a drop, the session itself refuses a host that has changed its game or version.
    const game = this.game ?? this.settings.Session.gameOf(greeting);
    this.session = openSession(this.settings, game, this.resumeToken);
    if (this.link) this.setLink(this.link);
    if (this.sentInput) this.session.setInput(this.sentInput);
    if (this.game !== undefined) return;
    this.game = game;
    this.scene = new LiveScene(JSON.parse(this.session.schema()));
    this.emit({ type: "greeted", game });
  }

  private pump(): void {
    this.use((session) => {
      session.update(this.settings.nowMs());
      // A listener may close the client, which frees the session.
      for (let bytes; this.session === session && (bytes = session.pollTransmit());) {
        // The bindings copy it out of WASM, so its buffer is never a shared one.
        const message = bytes as Uint8Array<ArrayBuffer>;
        this.connection?.send(message, this.settings.Session.isUnreliable(message));
      }
      for (let json; this.session === session && (json = session.pollEvent());) {
        this.dispatch(JSON.parse(json), session);
      }
    });
  }

  private dispatch(event: SessionEvent<G>, session: Session): void {
    if (event.type === "closed") return this.finish(event.code, event.reason);
    if (event.type === "need_level") return void this.loadLevel(event.hash, session);
    if (event.type === "welcome") return this.sit(event);
    if (event.type === "level") return this.changeLevel(event);
    if (event.type === "moved") this.follow(event.url, session);
    if (event.type === "followed") this.settle();
    this.report(event);
  }

  /** The session goes on over a new connection. If that fails, it is a drop like any other. */
  private follow(url: string, session: Session): void {
    this.connection?.close(CloseCode.moved);
    this.url = url;
    this.moving = true;
    session.reconnect();
    this.connect(url);
  }

  /** The server at the other end has let the client in. */
  private settle(): void {
    this.moving = false;
    this.outage = undefined;
    if (this.settings.lane === "rtc") this.connection?.useRtc(this.settings.openPeer);
  }

  private async loadLevel(hash: string, session: Session): Promise<void> {
    this.fetchingLevel = true;
    try {
      this.emit({ type: "need_level", hash });
      const text = await this.settings.fetchLevel(hash, this.url);
      if (this.session !== session) return;
      this.fetchingLevel = false;
      session.provideLevel(this.settings.nowMs(), text);
    } catch (error) {
      if (this.session !== session) return;
      this.finish(CloseCode.clientFault, `The level did not load. ${messageOf(error)}`);
    }
  }

  private sit(welcome: Welcome): void {
    const before = this.welcome;
    this.enter(welcome);
    this.settle();
    this.emit(before ? { type: "resumed" } : welcome);
    if (before && before.level !== welcome.level && !this.closed) this.changeLevel(welcome);
  }

  private changeLevel({ level, scene }: Pick<Welcome, "level" | "scene">): void {
    this.welcome &&= { ...this.welcome, level, scene };
    // The new level uses the old one's ids for other things.
    this.scene = new LiveScene(this.schema);
    this.emit({ type: "level", level, scene });
  }

  /** The connection has ended or gone silent. After an accident, the seat is still there. */
  private lose(code: number, reason: string): void {
    const { spectate, resumeMs = this.run ? RUN_GRACE_MS : GRACE_MS } = this.settings;
    if (this.outage && !spectate && code === CloseCode.badToken) {
      return this.finish(CloseCode.lost, "The connection was lost, and the seat is gone.");
    }
    if (!this.welcome || !isAccident(code) || resumeMs <= 0) {
      return this.finish(code, reason || (this.game ? LOST : "The server did not answer."));
    }
    this.scene.hold(this.focus);
    this.disconnect(CloseCode.timedOut);
    if (this.outage) return this.outage.tryFailed(this.clock.read());
    this.outage = new Outage(this.clock.read(), resumeMs);
    this.emit({ type: "reconnecting" });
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
      return void this.finish(CloseCode.clientFault, messageOf(error));
    }
  }

  private disconnect(code: number): void {
    const { connection, session } = this;
    this.connection = this.session = undefined;
    this.fetchingLevel = false;
    connection?.close(code);
    if (session) release(session);
  }

  private finish(code: number, reason: string): void {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.timer);
    this.disconnect(CloseCode.quit);
    this.emit({ type: "closed", code, reason });
  }
}
