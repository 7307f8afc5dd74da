import { city } from "./city";
import type { Game } from "./game";
import { raid } from "./raid";
import { wilds } from "./wilds";

/** The games that the page can draw, by the name in the host's greeting. */
export const GAMES: ReadonlyMap<string, Game> = new Map([
  ["city", city],
  ["raid", raid],
  ["wilds", wilds],
]);
