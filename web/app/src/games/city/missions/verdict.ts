import type { RunResult } from "@tickhost/sdk";

/** How a mission's end is put to one player. */
export interface Verdict {
  tone: "won" | "lost" | "drawn";
  text: string;
}

/** Teams meet only in runs, and only a run's `result` tells a draw from a loss. */
export function verdictOf(
  won: boolean,
  isVersus: boolean,
  result?: Pick<RunResult, "winner" | "aborted"> | null,
): Verdict {
  if (won) return { tone: "won", text: isVersus ? "Your team wins" : "Mission complete" };
  if (!isVersus) return { tone: "lost", text: "Mission failed" };
  if (!result || result.aborted) return { tone: "drawn", text: "The match is over" };
  return result.winner === null
    ? { tone: "drawn", text: "A draw" }
    : { tone: "lost", text: "Your team loses" };
}
