import { socketUrl } from "./addresses.js";
import { Http, LobbyError, NOT_TICKHOST } from "./http.js";

const LEVEL_MS = 180_000;

/** What a server offers. */
export interface Catalogue {
  games: { name: string; sim_version: string; levels: string[] }[];
  default_room: boolean;
  /** With `token`, every connection needs a join token. */
  join: "open" | "token";
  /** Whether it can verify an account's token. */
  sign_in: boolean;
  debug_commands: boolean;
  /** Whether it records its rooms. */
  replays: boolean;
  /** Whether a room can be watched without a seat. */
  spectators: boolean;
  /** Set if the server reloads its level's file. `error` is what is wrong with that file now. */
  dev: { error: string | null } | null;
}

export interface RoomListing {
  id: string;
  game: string;
  level: string;
  sim_version: string;
  players: number;
  seats: number;
  spectators: number;
}

export interface MatchRequest {
  game: string;
  level: string;
  /** From the bindings' `simVersion(game)`. */
  sim_version: string;
  /** Opens a new room that is neither listed nor matched into. */
  private?: boolean;
}

export interface Match {
  id: string;
  /** The path of the room's WebSocket. */
  path: string;
  /** Set if the room is on another server. A client that comes to `path` is sent on there. */
  url: string | null;
  game: string;
  level: string;
}

/** A seat in a run that a server with debug commands opens on demand. */
export interface DebugRun {
  /** The mission. */
  run: string;
  /** By default the one that most needs a player. */
  team?: string | undefined;
  /** Tells two runs of one mission apart. */
  tag?: string | undefined;
  /** How many players it waits for. By default as many as it has teams. */
  roster?: number | undefined;
}

/** A server's public HTTP routes. Each request rejects with a `LobbyError`. */
export class Lobby {
  private readonly http: Http;

  /** `url` is the server's root, ending in a slash, or any page directly under it. */
  constructor(
    private readonly url: string,
    request?: typeof fetch,
  ) {
    this.http = new Http(url, request);
  }

  async games(): Promise<Catalogue> {
    const catalogue = await this.http.json<Catalogue>("games");
    if (!Array.isArray(catalogue.games)) throw new LobbyError(200, "", NOT_TICKHOST);
    return catalogue;
  }

  /** The rooms that anyone may join. */
  async rooms(): Promise<RoomListing[]> {
    return (await this.http.json<{ rooms: RoomListing[] }>("rooms")).rooms;
  }

  /** Finds a room with a free seat, or opens one. */
  matchmake(wish: MatchRequest): Promise<Match> {
    const headers = { "content-type": "application/json" };
    return this.http.json("matchmake", { method: "POST", headers, body: JSON.stringify(wish) });
  }

  /**
   * The WebSocket address of somewhere to play: the default room or, where there is none, as in a fleet,
   * a room that is matched on the first level of the server's first game.
   */
  async anyRoomUrl(): Promise<string> {
    const { default_room, games } = await this.games();
    const [game, level] = [games[0], games[0]?.levels[0]];
    if (default_room || !game || level === undefined) return this.roomUrl();
    const { id } = await this.matchmake({ game: game.name, level, sim_version: game.sim_version });
    return this.roomUrl(id);
  }

  /** The text of a level that is too big for a welcome. */
  level(hash: string): Promise<string> {
    return this.http.text(`levels/${encodeURIComponent(hash)}.json`, {}, LEVEL_MS);
  }

  /** The WebSocket address of a room, or of the default room. */
  roomUrl(id?: string, joinToken?: string): string {
    const path = id === undefined ? "ws" : `rooms/${encodeURIComponent(id)}`;
    const query = joinToken === undefined ? "" : `?token=${encodeURIComponent(joinToken)}`;
    return socketUrl(path + query, this.url);
  }

  /** The WebSocket address of a seat in a debug run. */
  runUrl({ run, team, tag, roster }: DebugRun): string {
    const given = Object.entries({ run, team, tag, roster }).filter(([, it]) => it !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
    return socketUrl(`ws?${query}`, this.url);
  }
}
