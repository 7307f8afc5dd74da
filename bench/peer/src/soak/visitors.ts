// The rooms and the players that come and go.

import { setTimeout as sleep } from "node:timers/promises";
import { serverProgram } from "../system/cargo.js";
import { Child } from "../system/child.js";

/** How long a bot plays before it quits. */
const PLAY_S = 3;
/** How long a dropped player's seat waits. */
export const GRACE_S = 1;
const PATIENCE_MS = 30_000;

interface Health {
  all_connections: number;
  rooms: { id: string; players: number; seats_taken: number }[];
}

/** Sends one room's worth of visitors at a time, which keeps the load light. */
export class Visitors {
  readonly totals = { rooms: 0, runs: 0, quit: 0, killed: 0 };

  constructor(
    private readonly url: string,
    private readonly secret: string,
  ) {}

  /** Visits every sort of room, and leaves only the default one, empty. */
  async cycle(number: number): Promise<void> {
    const lanes = number % 2 ? ["ws", "udp"] : ["udp", "ws"];
    await this.play("default", lanes, ["", ""]);
    for (const game of ["city", "wilds", "raid"]) {
      const { id } = await this.ask<{ id: string }>("POST", "/rooms", { game });
      await this.play(id, lanes, ["", ""]);
      await this.ask("DELETE", `/rooms/${id}`);
      this.totals.rooms++;
    }
    await this.run(number, lanes);
    await this.until("the server to empty", ({ rooms, all_connections }) => {
      return rooms.length === 1 && rooms[0]!.seats_taken === 0 && all_connections === 0;
    });
  }

  private async run(number: number, lanes: string[]): Promise<void> {
    const players = ["red", "blue"].map((team) => ({ account: `${team}-${number}`, name: team }));
    const roster = players.map(({ account, name }) => ({ account, name, team: name }));
    const run = { mission: "snatch", roster, countdown_s: 1 };
    const { id } = await this.ask<{ id: string }>("POST", "/rooms", { game: "city", run });
    const queries = [];
    for (const player of players) {
      const { token } = await this.ask<{ token: string }>("POST", `/rooms/${id}/seats`, player);
      queries.push(`?token=${token}`);
    }
    await this.play(id, lanes, queries);
    await this.ask("DELETE", `/rooms/${id}`);
    this.totals.runs++;
  }

  /** Two bots play. The first is killed, and then the second quits. */
  private async play(room: string, lanes: string[], queries: string[]): Promise<void> {
    const join = async (bot: number, seconds: number) => {
      const flags = ["--count", "1", "--seconds", String(seconds), "--lane", lanes[bot]!];
      const url = `${this.url}/rooms/${room}${queries[bot]}`;
      const child = new Child(serverProgram(), ["bots", url, ...flags]);
      await this.until(`a bot to join ${room}`, ({ rooms }) => {
        return rooms.some(({ id, players }) => id === room && players > bot);
      });
      return child;
    };
    const victim = await join(0, PATIENCE_MS / 1000 + PLAY_S);
    const quitter = await join(1, PLAY_S);
    await sleep((PLAY_S * 1000) / 2);
    await victim.kill();
    this.totals.killed++;
    await quitter.finish(PLAY_S);
    this.totals.quit++;
  }

  private async until(what: string, holds: (health: Health) => boolean): Promise<void> {
    const startMs = performance.now();
    while (!holds(await this.ask<Health>("GET", "/health"))) {
      if (performance.now() - startMs > PATIENCE_MS) throw new Error(`gave up waiting for ${what}`);
      await sleep(200);
    }
  }

  private async ask<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await fetch(this.url + path, {
      method,
      // A connection that is kept would count among the server's descriptors.
      headers: { authorization: `Bearer ${this.secret}`, connection: "close" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
    return (text ? JSON.parse(text) : undefined) as T;
  }
}
