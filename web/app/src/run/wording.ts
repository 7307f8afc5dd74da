import type { Presence, RunResult, RunStatus, SeatResult } from "@tickhost/sdk";

export const PRESENCES: Record<Presence, string> = {
  expected: "Expected",
  here: "Here",
  away: "Reconnecting",
  gone: "Gone",
};

/** A team's or a mission's id, as a name. */
export function titled(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replace(/[-_]/g, " ");
}

/** Each team's seats, in the order of the teams' names. */
export function teamsOf<T extends { team: string }>(
  seats: readonly T[],
  others: readonly string[],
): [team: string, seats: T[]][] {
  const teams = new Set([...seats.map(({ team }) => team), ...others]);
  return [...teams].toSorted().map((team) => [team, seats.filter((it) => it.team === team)]);
}

/** Whom a run that is gathering waits for. */
export function awaited({ seats }: Pick<RunStatus, "seats">): string {
  const missing = seats.filter(({ presence }) => presence === "expected" || presence === "away");
  return `Waiting for ${missing.map(({ name }) => name).join(", ") || "more players"}`;
}

/** The result, for the player in `self`. */
export function headline(result: RunResult, self: number | undefined): string {
  const { aborted, winner, seats, scores } = result;
  if (aborted) return "The run was cut short";
  const own = seats.find(({ seat }) => seat === self)?.team;
  if (teamsOf(seats, Object.keys(scores)).length < 2) {
    return winner === null ? "Mission failed" : "Mission complete";
  }
  if (winner === null) return "A draw";
  return winner === own ? "Your team wins" : `${titled(winner)} wins`;
}

const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** What became of one player, if anything did. */
export function fate({ place, voted_out, joined_s, left_s, out }: SeatResult): string {
  if (place !== null) return `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;
  if (voted_out) return "Voted out";
  if (joined_s === null) return "Never came";
  if (left_s !== null) return "Left";
  return out ? "Out" : "";
}
