import type { Note } from "@tickhost/sdk";
import { SLOTS, slotName } from "./party";
import type { Mishap, Raid, RaidEvent, Slot } from "./types";

/** An avoidable hit, or a death. */
export interface Mistake extends Mishap {
  fatal: boolean;
  /** The player's name, or the slot's for a bot. */
  who: string;
}

export interface Report {
  /** In order. The first has no name if it is from before any section began. */
  sections: {
    name: string | undefined;
    tick: number;
    mistakes: (Mistake & { tick: number })[];
  }[];
  tally: { slot: Slot; who: string; hits: number; deaths: number }[];
}

export function mistakeIn(
  event: RaidEvent,
  names: ReadonlyMap<number, string>,
): Mistake | undefined {
  const mishap = event.death ?? event.avoidable_hit;
  if (!mishap) return undefined;
  const who = names.get(mishap.seat ?? -1) ?? slotName(mishap.slot);
  return { ...mishap, fatal: event.death !== undefined, who };
}

/** `present` names the seats that were taken before the recording began. */
export function reportOf(
  notes: readonly Note<Raid>[],
  present: ReadonlyMap<number, string>,
): Report {
  const names = new Map(present);
  const sections: Report["sections"] = [];
  const tally = SLOTS.map((slot) => ({ slot, who: slotName(slot), hits: 0, deaths: 0 }));
  let section: Report["sections"][number] | undefined;
  const begin = (name: string | undefined, tick: number) =>
    sections[sections.push({ name, tick, mistakes: [] }) - 1]!;

  for (const note of notes) {
    if (note.type === "joined") names.set(note.seat, note.name);
    if (note.type === "bookmark") section = begin(note.label, note.view_tick);
    if (note.type !== "event") continue;
    if (note.event.pull_started) section = undefined;
    const mistake = mistakeIn(note.event, names);
    const row = tally.find(({ slot }) => slot === mistake?.slot);
    if (!mistake || !row) continue;
    section ??= begin(undefined, note.tick);
    section.mistakes.push({ ...mistake, tick: note.tick });
    row[mistake.fatal ? "deaths" : "hits"]++;
    if (mistake.seat !== null) row.who = mistake.who;
  }
  return { sections, tally };
}
