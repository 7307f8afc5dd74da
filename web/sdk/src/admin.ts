import type { Mode } from "./events.js";
import { Http, LobbyError, NOT_TICKHOST } from "./http.js";
import type { RoomRequest, RunReport, SeatRequest } from "./admin-requests.js";

/** The state is asked for often, so a silence must show soon. */
const STATE_MS = 4000;

export interface PlayerState {
  seat: number;
  name: string;
  lane: string;
  /** Null until it is known. */
  rtt_ms: number | null;
  /** From 0 to 1. */
  input_loss: number;
  /** From 0 to 1, or null until it is known. */
  snapshot_loss: number | null;
  late_inputs: number;
  snapshot_bytes: number;
}

export interface RoomState {
  id: string;
  game: string;
  level: string;
  mode: Mode | null;
  private: boolean;
  /** Whether every client needs a join token. */
  tokens_only: boolean;
  /** Above 0 if it has been handed over from another server. */
  epoch: number;
  tick_hz: number;
  skipped_ticks: number;
  /** Running totals. */
  steps: number;
  step_total_us: number;
  /** Of the last 600 steps. */
  step_us: { mean: number; p99: number; max: number };
  players: number;
  seats: number;
  /** The players, and the dropped ones whose seats wait. */
  seats_taken: number;
  spectators: number;
  recording: { state: string; error: string | null } | null;
  /** The message of the panic that ended it. */
  failure: string | null;
  clients: PlayerState[];
}

export interface ServerState {
  server_id: string;
  version: string;
  /** False while a tick worker is stuck. */
  ok: boolean;
  uptime_ms: number;
  draining: boolean;
  /** `open`, or why no room would open. */
  admission: string;
  capacity: number;
  /** Whether the room `default` is one that cannot be closed. */
  default_room: boolean;
  /** Running totals by lane. `up` is from clients. */
  bytes: Record<string, { up: number; down: number }>;
  rooms: RoomState[];
}

const roomPath = (id: string) => `rooms/${encodeURIComponent(id)}`;

/** The routes that need the room secret. Each request rejects with a `LobbyError`. */
export class Admin {
  private readonly http: Http;
  private readonly headers: Record<string, string>;

  /** `url` is as for a `Lobby`. */
  constructor(url: string, secret: string | undefined, request?: typeof fetch) {
    this.http = new Http(url, request);
    this.headers = secret ? { authorization: `Bearer ${secret}` } : {};
  }

  async state(): Promise<ServerState> {
    const init = { headers: this.headers };
    const state = await this.http.json<ServerState>("admin/state", init, STATE_MS);
    if (!Array.isArray(state.rooms)) throw new LobbyError(200, "", NOT_TICKHOST);
    return state;
  }

  /** Opens a room, or with `run` a run, and gives its id once it is warm. */
  async openRoom(request: RoomRequest = {}): Promise<string> {
    return (await this.post<{ id: string }>("rooms", request)).id;
  }

  /** In a run, one who is not on the roster gets an open seat. */
  async joinToken(room: string, player: SeatRequest): Promise<string> {
    return (await this.post<{ token: string }>(`${roomPath(room)}/seats`, player)).token;
  }

  /** How a run stands, and its result once it has ended. A debug run needs no secret. */
  run(id: string): Promise<RunReport> {
    return this.http.json(`runs/${encodeURIComponent(id)}`, { headers: this.headers });
  }

  /** An account is then kept out of that room. A guest can come back. */
  removePlayer(room: string, seat: number): Promise<void> {
    return this.send("DELETE", `${roomPath(room)}/seats/${seat}`);
  }

  closeRoom(room: string): Promise<void> {
    return this.send("DELETE", roomPath(room));
  }

  /** Does what SIGTERM does. */
  drain(): Promise<void> {
    return this.send("POST", "drain");
  }

  private post<T>(path: string, body: object): Promise<T> {
    const headers = { ...this.headers, "content-type": "application/json" };
    return this.http.json(path, { method: "POST", headers, body: JSON.stringify(body) });
  }

  private async send(method: string, path: string): Promise<void> {
    await this.http.text(path, { method, headers: this.headers });
  }
}
