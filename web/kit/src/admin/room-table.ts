import type { RoomState } from "@tickhost/sdk";
import type { Actions } from "./actions";
import { stepTime, toneOf } from "./figures";
import { nameOf } from "./rooms";
import type { TableSpec } from "./table";

export interface RoomRow {
  room: RoomState;
  /** The mean since the last answer, if it stepped. */
  stepMs: number | undefined;
  closable: boolean;
}

function notesOn(room: RoomState): string {
  const notes = [
    room.tokens_only ? "tokens only" : room.private ? "private" : "public",
    room.mode !== "snapshots" && room.mode,
    room.epoch > 0 && "handed over",
    room.recording?.state === "on" && "recording",
    room.recording?.state === "failed" && "recording failed",
    room.failure !== null && "panicked",
  ];
  return notes.filter(Boolean).join(", ");
}

const p99Ms = ({ steps, step_us }: RoomState) => (steps > 0 ? step_us.p99 / 1000 : undefined);

/** A step is slow from half of its tick, and too slow from all of it. */
const stepTone = (ms: number | undefined, { tick_hz }: RoomState) =>
  toneOf(((ms ?? 0) * tick_hz) / 1000, 0.5, 1);

export function roomTable(actions: Actions, select: (id: string) => void): TableSpec<RoomRow> {
  return {
    key: ({ room }) => room.id,
    columns: [
      {
        title: "Room",
        name: "name",
        text: ({ room }) => nameOf(room),
        select: ({ room }) => select(room.id),
      },
      {
        title: "Game and level",
        name: "level",
        text: ({ room }) => `${room.game} · ${room.level}`,
      },
      {
        title: "Notes",
        name: "notes",
        text: ({ room }) => notesOn(room),
        tone: ({ room }) => (room.failure !== null || room.recording?.error ? "bad" : ""),
      },
      {
        title: "Players",
        name: "players",
        numeric: true,
        text: ({ room }) => `${room.players} / ${room.seats}`,
      },
      {
        title: "Spectators",
        name: "spectators",
        numeric: true,
        text: ({ room }) => `${room.spectators}`,
      },
      {
        title: "Mean step",
        name: "step",
        hint: "Since the last refresh. An empty room is not stepped.",
        numeric: true,
        text: ({ stepMs }) => stepTime(stepMs),
        tone: ({ room, stepMs }) => stepTone(stepMs, room),
      },
      {
        title: "p99 step",
        name: "p99",
        hint: "Of the last 600 steps.",
        numeric: true,
        text: ({ room }) => stepTime(p99Ms(room)),
        tone: ({ room }) => stepTone(p99Ms(room), room),
      },
    ],
    actions: [
      {
        label: "Spectate",
        name: "spectate",
        describe: ({ room }) => `Spectate room ${nameOf(room)}`,
        run: ({ room }) => actions.spectate(room),
      },
      {
        label: "Close",
        name: "close danger",
        describe: ({ room }) => `Close room ${nameOf(room)}`,
        obstacle: ({ closable }) => (closable ? undefined : "The default room cannot be closed."),
        run: ({ room }) => actions.close(room),
      },
    ],
  };
}
