/** The stages of a run, in order. */
export type RunPhase = "gathering" | "countdown" | "live" | "ended";

/** A player who is `away` may come back, and one who is `gone` cannot. */
export type Presence = "expected" | "here" | "away" | "gone";

/** One player of a run's roster. */
export interface RunPlayer {
  account: string;
  name: string;
  party: string | null;
  team: string;
  /** A rank of the backend's own, which is only shown. */
  tier: string | null;
}

export interface RunSeat extends RunPlayer {
  seat: number;
  presence: Presence;
}

/** What the game has on one player. */
export interface Conduct {
  /** Where they finished a race, from one. */
  place: number | null;
  /** Whether the game had put them out. */
  out: boolean;
  enemy_hits: number;
  /** The health that they took from teammates, and the most of it that one teammate took. */
  team_harm: number;
  worst_team_harm: number;
  sabotage: number;
}

/** One seat of a result. Its times are seconds from when the run went live. */
export interface SeatResult extends RunPlayer, Conduct {
  seat: number;
  /** Null for one who never came. */
  joined_s: number | null;
  /** Null unless they have gone for good. */
  left_s: number | null;
  connected_s: number;
  idle_s: number;
  voted_out: boolean;
  /** How many voted for that from outside their party. */
  outside_yes_votes: number;
}

export interface RunResult {
  mission: string;
  /** Whether it was cut short from outside, so that the game gave no verdict. */
  aborted: boolean;
  /** A team. */
  winner: string | null;
  /** The teams that had nobody left. */
  forfeit: string[];
  /** Why it ended, for people to read. */
  reason: string;
  /** By team. */
  scores: Record<string, number>;
  duration_s: number;
  seats: SeatResult[];
}

/** How a run stands. */
export interface RunStatus {
  mission: string;
  phase: RunPhase;
  /** The longest that the phase could still last, when this was sent. */
  left_s: number;
  /** In order of seat. */
  seats: RunSeat[];
  /** How many more each team takes, if any. */
  open: Record<string, number>;
  /** It is null until the run has ended. */
  result: RunResult | null;
}

type RawSeatResult = Omit<SeatResult, keyof RunPlayer | keyof Conduct> & {
  player: RunPlayer;
  conduct: Conduct;
};

/** A status as a session gives it. */
export interface RawRunStatus extends Omit<RunStatus, "seats" | "result"> {
  seats: [RunPlayer, Presence][];
  result: (Omit<RunResult, "seats"> & { seats: RawSeatResult[] }) | null;
}

function flat({ player, conduct, ...seat }: RawSeatResult): SeatResult {
  return { ...seat, ...player, ...conduct };
}

/** Flattens the seats, so that a result has the same shape as over HTTP. */
export function statusOf({ seats, result, ...rest }: RawRunStatus): RunStatus {
  return {
    ...rest,
    seats: seats.map(([player, presence], seat) => ({ ...player, seat, presence })),
    result: result && { ...result, seats: result.seats.map(flat) },
  };
}
