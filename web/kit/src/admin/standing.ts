import type { ServerState } from "@tickhost/sdk";
import { sentence } from "../ui";
import { clock, type Tone } from "./figures";
import type { Report } from "./monitor";

const LIMITS = new Map([
  ["capacity", "the seats of --capacity are taken"],
  ["room_cap", "--max-rooms are open"],
  ["overloaded", "a worker is over --max-load, and has slowed its snapshots"],
  ["step_time", "a worker's steps take more than --max-step-ms"],
]);

/** How the server is, in a word, and what an operator should know of it. */
export interface Standing {
  word: string;
  tone: Tone | "good";
  alert: string;
}

/** The last answer that the page had. */
export interface Heard {
  state: ServerState;
  timeS: number;
}

export function standingOf(report: Report, last: Heard | undefined): Standing {
  switch (report.kind) {
    case "live":
      return standingOfLive(report.state);
    case "locked":
      return { word: "Locked", tone: "", alert: "" };
    case "off": {
      const alert =
        "This server has no room secret, so this page is off. " +
        "Start the server with --room-secret, or set TICKHOST_ROOM_SECRET.";
      return { word: "Off", tone: "warn", alert };
    }
    case "silent": {
      const drained = last?.state.draining ?? false;
      const parts = [
        sentence(report.reason),
        drained && "It was draining, so it has probably exited.",
        last && `The figures below are from ${clock(last.timeS)}.`,
        "This page keeps trying.",
      ];
      const alert = parts.filter(Boolean).join(" ");
      return { word: "Not answering", tone: drained ? "warn" : "bad", alert };
    }
  }
}

function standingOfLive({ ok, draining, admission }: ServerState): Standing {
  if (draining) {
    const alert = "The server is draining. It takes no new players, and exits after its last room.";
    return { word: "Draining", tone: "warn", alert };
  }
  if (!ok) return { word: "Stalled", tone: "bad", alert: "A tick worker has stopped turning." };
  if (admission !== "open") {
    const alert = `No new room can open: ${LIMITS.get(admission) ?? admission}.`;
    return { word: "At a limit", tone: "warn", alert };
  }
  return { word: "Live", tone: "good", alert: "" };
}
