import type { Entities, Player, PoliceRecord } from "../types";

export const MOST_STARS = 5;
/** An arrest is sent as so many steps. */
const ARREST_STEPS = 8;
const COVERS = { seen: "Seen", hidden: "Hidden", noticed: "In view" };

/** What the HUD says of a player's record. */
export interface RecordReading {
  stars: number;
  /** Whether they are wanted, and the police do not see them. */
  evading: boolean;
  /** From 0 to 1. */
  arrest: number;
  /** To be `noticed` is to be seen where one may be. */
  cover: { sort: keyof typeof COVERS; text: string } | undefined;
  tallies: string;
}

export function recordOf(player: Player | undefined, entities: Entities): PoliceRecord | undefined {
  for (const it of entities.values()) if (it.kind === "record" && it.of === player?.id) return it;
  return undefined;
}

const counted = (count: number, word: string) => `${count} ${word}${count === 1 ? "" : "s"}`;

export function readRecord(record: PoliceRecord): RecordReading {
  const { stars, spotted, arrest, near_sentries, seen, trespassing, kills, alarms, sightings } =
    record;
  const sort = !seen ? "hidden" : trespassing ? "seen" : "noticed";
  const matters = near_sentries || trespassing || seen;
  const tallies = [
    counted(sightings, "sighting"),
    counted(alarms, "alarm"),
    counted(kills, "kill"),
  ];
  return {
    stars,
    // A watcher is sent the stars, but neither the heat nor who sees them.
    evading: stars > 0 && record.heat > 0 && !spotted,
    arrest: Math.min(arrest / ARREST_STEPS, 1),
    cover: matters
      ? { sort, text: COVERS[sort] + (trespassing ? " · trespassing" : "") }
      : undefined,
    tallies: matters ? tallies.join(" · ") : "",
  };
}
