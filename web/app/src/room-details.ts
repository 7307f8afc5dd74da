import { Archive, formatRoomCode, homeServer } from "@tickhost/sdk";
import type { RoomDetails } from "./games/game";
import type { Services } from "./menu/services";
import { addressOf, roomAt, invitationTo, placeOfRecording } from "./places";

/** What a game's view is told of the room that the page is in. */
export function detailsOf({ catalogue, place }: Services, keepsake: unknown): RoomDetails {
  const room = roomAt(place);
  const findRecording = async () => {
    const { replays } = await new Archive(homeServer(), { room, token: place.token }).list();
    const newest = replays.find((summary) => summary.room === room);
    return newest && addressOf(placeOfRecording(newest, place), location.href);
  };
  return {
    code: formatRoomCode(room),
    invitation: catalogue.join === "open" ? invitationTo(place, homeServer()) : undefined,
    findRecording: catalogue.replays ? findRecording : undefined,
    keepsake,
  };
}
