import type { BundledGame, World } from "@tickhost/sdk";
import type { Place } from "../places";

/** Few enough digits to read out. */
const RANDOM_SEEDS = 1_000_000;
export const SEED_RULE = `A seed is a whole number from 0 to ${Number.MAX_SAFE_INTEGER}.`;

/** The levels that are meant for players. An address may name the others too. */
export function offeredLevels({ levels }: BundledGame): string[] {
  return levels.filter((level) => !level.startsWith("test-"));
}

/** The seed in a text, or a random one if the text is blank. It gives nothing for any other text. */
export function seedIn(text: string): number | undefined {
  const digits = text.trim();
  if (digits === "") return Math.floor(Math.random() * RANDOM_SEEDS);
  return /^\d+$/.test(digits) && Number.isSafeInteger(Number(digits)) ? Number(digits) : undefined;
}

/** The world at an offline address, with what that leaves out filled in. Throws a sentence. */
export function worldAt(place: Place, games: readonly BundledGame[]): World {
  const game = games.find(({ name }) => name === place.offline);
  if (!game) {
    const names = games.map(({ name }) => name).join(", ");
    throw new Error(`There is no game "${place.offline}". This page has: ${names}.`);
  }
  const offered = offeredLevels(game);
  const level = place.level ?? offered[0] ?? "";
  if (!game.levels.includes(level)) {
    const lack = `The game "${game.name}" has no ${game.level_noun} "${level}".`;
    throw new Error(`${lack} It has: ${offered.join(", ")}.`);
  }
  const seed = seedIn(place.seed ?? "");
  if (seed === undefined) throw new Error(`"${place.seed}" is no seed. ${SEED_RULE}`);
  return { game: game.name, level, seed };
}

export function placeOfWorld({ game, level, seed }: World): Place {
  return { offline: game, level, seed: `${seed}` };
}
