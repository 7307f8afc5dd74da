import type { Client } from "./client.js";
import type { GameTypes, Welcome } from "./events.js";
import { worldPosition } from "./placement.js";
import type { Vector } from "./schema.js";
import {
  type Controls,
  type Frame,
  type GameEvent,
  publicReadings,
  type Reading,
  seatToFollow,
  type Watchable,
} from "./source.js";

/** A hidden tab draws nothing, and its events would pile up. */
const MOST_EVENTS = 256;

/** A welcomed client, of a player or of a spectator, as something to draw from. */
export class LiveSource<G extends GameTypes = GameTypes> implements Watchable<G> {
  /** It changes before any listener that was added later hears of the client's `level`. */
  level: string;
  scene: unknown;
  readonly tickHz: number;
  readonly controls: Controls<G> | undefined;
  private readonly events: GameEvent<G>[] = [];
  private entities: Frame<G>["entities"] = new Map();
  private tick = 0;
  private wanted: number | undefined;
  private point: Vector | undefined;
  /** The seat that the present session was last told to watch. */
  private watched: number | undefined;

  constructor(
    private readonly client: Client<G>,
    readonly game: string,
    welcome: Welcome,
  ) {
    this.level = welcome.level;
    this.scene = welcome.scene;
    this.tickHz = welcome.tick_hz;
    this.controls = welcome.seat === null ? undefined : client;
    client.on("event", (event) => this.events.push(event) > MOST_EVENTS && this.events.shift());
    client.on("resumed", () => (this.watched = undefined));
    client.on("level", ({ level, scene }) => {
      this.level = level;
      this.scene = scene;
      this.events.length = 0;
      this.entities = new Map();
      this.watched = undefined;
    });
  }

  get names(): ReadonlyMap<number, string> {
    return this.client.names;
  }

  get seat(): number | undefined {
    return this.client.seat ?? seatToFollow(this.names, this.wanted);
  }

  get focus(): number {
    return this.client.focus;
  }

  follow(seat: number): void {
    this.wanted = seat;
  }

  roam(point: Vector | undefined): void {
    this.point = point;
  }

  draw(dtS: number): Frame<G> {
    if (!this.controls) this.aim();
    this.entities = this.client.draw();
    // Between connections, the last tick stands.
    this.tick = this.client.stats()?.drawn_tick || this.tick;
    const { entities, tick } = this;
    return { entities, tick, events: this.events.splice(0), gameDtS: dtS, cut: false };
  }

  locate(id: number): Vector | undefined {
    return worldPosition(id, this.entities, this.client.schema);
  }

  inspect(id: number): Reading[] | undefined {
    return publicReadings(this.entities.get(id), this.client.schema);
  }

  private aim(): void {
    const seat = this.point ? undefined : this.seat;
    if (this.point) this.client.watch(this.point);
    else if (seat !== undefined && seat !== this.watched) this.client.watch(seat);
    this.watched = seat;
  }
}
