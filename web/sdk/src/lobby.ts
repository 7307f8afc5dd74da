import { socketUrl } from "./addresses";

const ANSWER_MS = 30_000;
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
}

export interface RoomListing {
  id: string;
  game: string;
  level: string;
  sim_version: string;
  players: number;
  seats: number;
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
  game: string;
  level: string;
}

/** A request that failed. Its message is for the player. */
export class LobbyError extends Error {
  constructor(
    /** The HTTP status, or 0 if no answer came. */
    readonly status: number,
    /** The server's name for the error, or empty. */
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** Whether the server runs another version, so that the page must be reloaded. */
  get stale(): boolean {
    return this.code === "stale";
  }
}

/** A server's public HTTP routes. Each request rejects with a {@link LobbyError}. */
export class Lobby {
  /** `url` is the server's root, ending in a slash, or any page directly under it. */
  constructor(
    private readonly url: string,
    private readonly request: typeof fetch = (...args) => fetch(...args),
  ) {}

  games(): Promise<Catalogue> {
    return this.json("games");
  }

  /** The rooms that anyone may join. */
  async rooms(): Promise<RoomListing[]> {
    return (await this.json<{ rooms: RoomListing[] }>("rooms")).rooms;
  }

  /** Finds a room with a free seat, or opens one. */
  matchmake(wish: MatchRequest): Promise<Match> {
    const headers = { "content-type": "application/json" };
    return this.json("matchmake", { method: "POST", headers, body: JSON.stringify(wish) });
  }

  /** The text of a level that is too big for a welcome. */
  level(hash: string): Promise<string> {
    return this.text(`levels/${encodeURIComponent(hash)}.json`, {}, LEVEL_MS);
  }

  /** The WebSocket address of a room, or of the default room. */
  roomUrl(id?: string, joinToken?: string): string {
    const path = id === undefined ? "ws" : `rooms/${encodeURIComponent(id)}`;
    const query = joinToken === undefined ? "" : `?token=${encodeURIComponent(joinToken)}`;
    return socketUrl(path + query, this.url);
  }

  private async json<T>(path: string, init: RequestInit = {}): Promise<T> {
    const body = objectIn(await this.text(path, { cache: "no-store", ...init }, ANSWER_MS));
    if (!body) throw new LobbyError(200, "", "That is not a tickhost server.");
    return body as T;
  }

  private async text(path: string, init: RequestInit, limitMs: number): Promise<string> {
    const url = new URL(path, this.url).href;
    let response: Response;
    let text: string;
    try {
      response = await this.request(url, { ...init, signal: AbortSignal.timeout(limitMs) });
      text = await response.text();
    } catch {
      throw new LobbyError(0, "", "The server did not answer.");
    }
    if (response.ok) return text;
    // A proxy's errors are not JSON.
    const { error = "", message = `The server answered ${response.status}.` } =
      objectIn(text) ?? {};
    throw new LobbyError(response.status, String(error), String(message));
  }
}

function objectIn(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return value instanceof Object ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
