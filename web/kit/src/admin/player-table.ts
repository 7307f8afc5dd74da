import type { PlayerState, RoomState } from "@tickhost/sdk";
import type { Actions } from "./actions";
import { percent, roundTrip, size, toneOf } from "./figures";
import type { Column, TableSpec } from "./table";

export interface PlayerRow extends PlayerState {
  room: RoomState;
}

function lossColumn(title: string, key: "input_loss" | "snapshot_loss"): Column<PlayerRow> {
  return {
    title,
    name: key.replace("_", "-"),
    numeric: true,
    text: (player) => percent(player[key]),
    tone: (player) => toneOf(player[key], 0.02, 0.1),
  };
}

export function playerTable(actions: Actions): TableSpec<PlayerRow> {
  return {
    key: ({ room, seat, name }) => JSON.stringify([room.id, seat, name]),
    columns: [
      { title: "Seat", name: "seat", text: ({ seat }) => `${seat}` },
      { title: "Player", name: "name", text: ({ name }) => name },
      { title: "Lane", name: "lane", text: ({ lane }) => lane },
      {
        title: "Round trip",
        name: "rtt",
        numeric: true,
        text: ({ rtt_ms }) => roundTrip(rtt_ms),
        tone: ({ rtt_ms }) => toneOf(rtt_ms, 150, 300),
      },
      lossColumn("Input loss", "input_loss"),
      lossColumn("Snapshot loss", "snapshot_loss"),
      {
        title: "Late inputs",
        name: "late",
        hint: "In all.",
        numeric: true,
        text: ({ late_inputs }) => `${late_inputs}`,
      },
      {
        title: "Sent",
        name: "sent",
        hint: "Snapshots, in all.",
        numeric: true,
        text: ({ snapshot_bytes }) => size(snapshot_bytes),
      },
    ],
    actions: [
      {
        label: "Follow",
        name: "follow",
        describe: ({ name }) => `Follow ${name}`,
        run: ({ room, seat }) => actions.spectate(room, seat),
      },
      {
        label: "Remove",
        name: "remove danger",
        describe: ({ name }) => `Remove ${name}`,
        run: (player) => actions.remove(player.room, player),
      },
    ],
  };
}
