import type { RoomState, ServerState } from "@tickhost/sdk";
import { element, setText } from "../ui";
import { rate, sum } from "./figures";
import type { Sample } from "./history";

type Total = (state: ServerState, latest: Sample | undefined) => string;

const overRooms = ({ rooms }: ServerState, of: (room: RoomState) => number) => sum(rooms, of);
const bandwidth =
  (way: "up" | "down"): Total =>
  (_state, latest) =>
    rate(latest?.lanes.size ? sum(latest.lanes.values(), (lane) => lane[way]) : undefined);

const TOTALS: Record<string, Total> = {
  Players: (state) => `${overRooms(state, (room) => room.players)}`,
  "Seats taken": (state) => `${overRooms(state, (room) => room.seats_taken)} / ${state.capacity}`,
  Spectators: (state) => `${overRooms(state, (room) => room.spectators)}`,
  Rooms: ({ rooms }) => `${rooms.length}`,
  Sending: bandwidth("down"),
  Receiving: bandwidth("up"),
};

/** Adds the server's headline figures to a list, and gives the function that refreshes them. */
export function addTotals(list: HTMLElement): (...of: Parameters<Total>) => void {
  const cells = Object.entries(TOTALS).map(([title, total]) => {
    const cell = element("dd");
    list.append(element("div", { className: "card" }, element("dt", {}, title), cell));
    return { cell, total };
  });
  return (...of) => cells.forEach(({ cell, total }) => setText(cell, total(...of)));
}
