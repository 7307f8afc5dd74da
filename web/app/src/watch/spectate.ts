import { SOCIAL_HELP } from "@tickhost/kit/social";
import type { Watchable } from "@tickhost/sdk";
import type { RoomDetails } from "../games/game";
import type { Act } from "../play";
import type { Showing } from "../theatre";
import { watch } from "./watch";

const PAGE_HELP = [...SOCIAL_HELP.spectator, { action: "Network", keys: ["N"], pad: "Back" }];

/** Starts a spectator's view of a live room. */
export function spectate(
  showing: Showing,
  source: Watchable,
  seat: number | undefined,
  room: RoomDetails,
): Act {
  if (seat !== undefined) source.follow(seat);
  return watch(showing, source, { badge: "Watching", help: [], pageHelp: PAGE_HELP, room });
}
