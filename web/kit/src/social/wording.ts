import type { Member, Vote } from "@tickhost/sdk";

const GLYPHS = new Map([
  ["wave", "👋"],
  ["cheer", "🎉"],
  ["laugh", "😂"],
  ["cry", "😢"],
  ["shrug", "🤷"],
  ["heart", "❤️"],
]);

/** The word stays, for a machine with no emoji font and for an emote that is newer than the page. */
export function emoteLabel(emote: string): string {
  return `${GLYPHS.get(emote) ?? ""} ${emote}`.trim();
}

/** Who has voted which way. */
export function tally({ yes, no }: Pick<Vote, "yes" | "no">): string {
  return `Yes: ${yes.join(", ")}.${no.length > 0 ? ` No: ${no.join(", ")}.` : ""}`;
}

export function verdict(vote: Pick<Vote, "name" | "yes" | "no" | "passed">): string {
  const outcome = vote.passed ? `${vote.name} is voted out.` : `${vote.name} stays.`;
  return `${outcome} ${tally(vote)}`;
}

export interface Party {
  title: string;
  members: [seat: number, member: Member][];
}

/** The player's own party first, and those with none last. A party's id is no name to show. */
export function partiesOf(members: ReadonlyMap<number, Member>, self: number | undefined): Party[] {
  const seated = [...members].toSorted(([a], [b]) => a - b);
  const own = members.get(self ?? -1)?.party ?? null;
  const others = new Set(seated.map(([, { party }]) => party).filter((id) => id && id !== own));
  const group = (title: string, id: string | null): Party => ({
    title,
    members: seated.filter(([, { party }]) => party === id),
  });
  const parties = [
    ...(own === null ? [] : [group("Your party", own)]),
    ...[...others].map((id, index) => group(`Party ${index + 1}`, id)),
  ];
  const rest = group(parties.length > 0 ? "In no party" : "", null);
  return rest.members.length > 0 ? [...parties, rest] : parties;
}
