import type { Mode } from "./events.js";
import type { RunPhase, RunResult, RunSeat } from "./run.js";

export interface SeatRequest {
  account: string;
  name: string;
  /** The id of the group that they came with. */
  party?: string;
  /** In a run. By default the one that most needs a player. */
  team?: string;
  /** In a run: a rank to show beside the name. */
  tier?: string;
}

export interface RunRequest {
  mission: string;
  /** Each gets the seat of their place in the list. */
  roster: SeatRequest[];
  /** The bearer token that the result is posted with. */
  token?: string;
  /** A team with fewer players than this takes late joiners. */
  team_sizes?: Record<string, number>;
  gather_s?: number;
  countdown_s?: number;
  limit_s?: number;
}

/** The body of `POST /rooms`. */
export interface RoomRequest {
  id?: string;
  game?: string;
  level?: string;
  /** In place of `level`: the URL of a level in the game's own text format. */
  level_file?: string;
  /** The URL of a game file. */
  game_file?: string;
  seats?: number;
  mode?: Mode;
  save_slot?: string;
  save?: { version: number; data: unknown };
  private?: boolean;
  join?: "open" | "token";
  /** Makes it a run, which is private and takes its roster alone. */
  run?: RunRequest;
}

/** The answer to `GET /runs/{id}`. Once the room has closed it has no `seats`, `gone` or `open`. */
export interface RunReport {
  id: string;
  mission: string;
  phase: RunPhase;
  seats?: Omit<RunSeat, "seat" | "party">[];
  /** The accounts that have gone for good. */
  gone?: string[];
  open?: Record<string, number>;
  /** As it is posted to the backend, with its idempotency `key`. */
  result: (RunResult & { id: string; game: string; key: string }) | null;
}
