import type { Game, GameContext } from "../game";
import { RAID_HELP } from "./controls";
import type { Raid, RaidEvent } from "./types";
import { RaidView } from "./view";
import { describeEvent } from "./wording";

export const raid: Game = {
  summary: "Learn a boss fight for eight. Bots take the empty places.",
  help: RAID_HELP,
  describe: (event) => describeEvent(event as RaidEvent),
  quiet: ["damage", "burst"],
  keepsPointer: true,
  start: (context) => new RaidView(context as GameContext<Raid>),
};
