import type { Entities, Task } from "../types";
import type { Book } from "./book";

/** What the tracker says of a player's mission. */
export interface Progress {
  name: string;
  objectives: { text: string; met: boolean; optional: boolean }[];
  /** Each of these is missing where the mission has no such thing. */
  timerS: number | undefined;
  lives: string | undefined;
  position: string | undefined;
  gates: string | undefined;
}

export function tasksOf(entities: Entities): Task[] {
  return [...entities.values()].filter((it) => it.kind === "task");
}

export function ordinal(place: number): string {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return place + ((!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/** `most` is zero in a mission that does not count them, and also where there is no book. */
function livesText(left: number, most: number): string | undefined {
  if (!most) return left ? `Lives ${left}` : undefined;
  return most === 1 && left ? "One life" : `Lives ${left}/${most}`;
}

/** A watcher is sent only the mission, the lives and the position. */
export function progressOf(task: Task | undefined, book: Book): Progress | undefined {
  if (!task?.mission) return undefined;
  const { name, objectives, teams, lives } = book.mission(task.mission);
  const { stage, met, timer_s, position, racers, passed, gates } = task;
  return {
    name,
    objectives: (objectives[stage - 1] ?? []).flatMap(({ text, optional, team }, bit) =>
      team && team !== teams[task.team] ? [] : [{ text, optional, met: ((met >> bit) & 1) === 1 }],
    ),
    timerS: timer_s || undefined,
    lives: livesText(task.lives, lives),
    position: position ? ordinal(position) + (racers ? ` of ${racers}` : "") : undefined,
    gates: gates ? `Gates ${passed}/${gates}` : undefined,
  };
}
