import type { Game, GameContext } from "../game";
import { WILDS_HELP } from "./controls";
import type { Wilds, WildsEvent } from "./types";
import { WildsView } from "./view";

function describeEvent(event: WildsEvent | undefined): string | undefined {
  if (event?.deployed) return "A pet is deployed";
  return event?.recalled ? "A pet is recalled" : undefined;
}

export const wilds: Game = {
  summary: "Explore hills and rivers with a squad of pet robots.",
  help: WILDS_HELP,
  describe: (event) => describeEvent(event as WildsEvent | undefined),
  quiet: ["splash", "knock"],
  start: (context) => new WildsView(context as GameContext<Wilds>),
};
