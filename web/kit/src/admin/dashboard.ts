import type { RoomState, ServerState } from "@tickhost/sdk";
import { byId, setText } from "../ui";
import type { Actions } from "./actions";
import { count } from "./figures";
import type { History } from "./history";
import { type PlayerRow, playerTable } from "./player-table";
import { Plots } from "./plots";
import { type RoomRow, roomTable } from "./room-table";
import { canClose, findRooms, nameOf } from "./rooms";
import { Table } from "./table";
import { addTotals } from "./totals";

/** The figures, the plots, the rooms, and the players of the selected room. */
export class Dashboard {
  private readonly showTotals = addTotals(byId("totals"));
  private readonly plots = new Plots(byId("plots"));
  private readonly search = byId<HTMLInputElement>("search");
  private readonly rooms: Table<RoomRow>;
  private readonly players: Table<PlayerRow>;
  private selected: string | undefined;
  private redraw = (): void => {};

  constructor(actions: Actions) {
    const select = (id: string) => {
      this.selected = id;
      this.redraw();
    };
    this.rooms = new Table(byId("rooms"), roomTable(actions, select));
    this.players = new Table(byId("players"), playerTable(actions));
    this.search.addEventListener("input", () => this.redraw());
  }

  show(state: ServerState, history: History): void {
    this.redraw = () => this.show(state, history);
    const latest = history.samples.at(-1);
    const rows = findRooms(state.rooms, this.search.value).map((room) => ({
      room,
      stepMs: latest?.roomStepMs.get(room.id),
      closable: canClose(room, state),
    }));
    const chosen = rows.find(({ room }) => room.id === this.selected) ?? rows[0];
    this.selected = chosen?.room.id;
    this.showTotals(state, latest);
    this.plots.show(history, this.selected);
    this.rooms.show(rows, state.rooms.length > 0 ? "No room matches." : "No room is open.", chosen);
    byId("room").hidden = !chosen;
    if (chosen) this.showRoom(chosen.room);
  }

  private showRoom(room: RoomState): void {
    const waiting = room.seats_taken - room.players;
    const facts = [
      `${room.tick_hz} Hz`,
      count(room.skipped_ticks, "skipped tick"),
      waiting > 0 && `${count(waiting, "seat")} kept after a drop`,
    ];
    const faults = [
      room.failure && `The game panicked: ${room.failure}`,
      room.recording?.error && `The recording failed: ${room.recording.error}`,
    ];
    setText(byId("room-title"), `Players in ${nameOf(room)}`);
    setText(byId("room-facts"), facts.filter(Boolean).join(" · "));
    setText(byId("room-fault"), faults.filter(Boolean).join("\n"));
    const rows = room.clients.map((player) => ({ ...player, room }));
    rows.sort((a, b) => a.seat - b.seat);
    this.players.show(rows, "Nobody is playing in this room.");
  }
}
