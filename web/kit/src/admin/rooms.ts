import { formatRoomCode, type RoomState, type ServerState } from "@tickhost/sdk";

/** A room's id, or its code as players read it. */
export function nameOf({ id }: RoomState): string {
  return formatRoomCode(id) ?? id;
}

export function canClose({ id }: RoomState, server: ServerState): boolean {
  return !(server.default_room && id === "default");
}

const rank = ({ id }: RoomState) => Number(id !== "default");

/** The rooms that have `search` in their id, game or level, or in a player's name. */
export function findRooms(rooms: RoomState[], search: string): RoomState[] {
  const wanted = search.trim().toLowerCase();
  const matches = (room: RoomState) =>
    [room.id, nameOf(room), room.game, room.level, ...room.clients.map(({ name }) => name)].some(
      (text) => text.toLowerCase().includes(wanted),
    );
  // An order by any figure would move a row from under the pointer.
  return rooms.filter(matches).toSorted((a, b) => rank(a) - rank(b) || a.id.localeCompare(b.id));
}

/** The address of the game's page, beside this one, for a spectator. */
export function spectatorAddress(room: string, seat?: number, token?: string): string {
  const query = new URLSearchParams({ room, spectate: "1" });
  if (seat !== undefined) query.set("seat", `${seat}`);
  if (token !== undefined) query.set("token", token);
  return `./?${query}`;
}
