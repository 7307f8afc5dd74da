import { type Swatch, swatches } from "../../shared/palette";
import type { Task } from "../types";
import type { Book } from "./book";

const COLOR_NAMES = ["red", "blue", "green", "yellow", "purple", "orange"];
const palette = swatches("#ff5a48", "#4da3ff", "#55d981", "#ffe14d", "#c08bff", "#ff9a3d");

export interface Team {
  name: string;
  swatch: Swatch;
  score: number;
  members: { seat: number; out: boolean }[];
}

/** A team that is named after a colour has it, and the others have those that are left. */
function swatchesFor(names: string[]): Swatch[] {
  const named = names.map((it) => COLOR_NAMES.indexOf(it.toLowerCase()));
  const spare = COLOR_NAMES.map((_, index) => index).filter((it) => !named.includes(it));
  return named.map((it, place) => palette(it < 0 ? (spare.shift() ?? place) : it));
}

/** The teams of the mission with this number. With no book, they are those that have players. */
export function teamsOf(mission: number, tasks: readonly Task[], book: Book): Team[] {
  if (!mission) return [];
  const crew = tasks.filter((it) => it.mission === mission).toSorted((a, b) => a.seat - b.seat);
  const { teams } = book.mission(mission);
  const length = Math.max(teams.length, ...crew.map((it) => it.team + 1));
  const names = Array.from({ length }, (_, place) => teams[place] ?? `Team ${place + 1}`);
  return swatchesFor(names).map((swatch, place) => {
    const members = crew.filter((it) => it.team === place);
    return {
      name: names[place]!,
      swatch,
      score: members[0]?.score ?? 0,
      members: members.map(({ seat, out }) => ({ seat, out })),
    };
  });
}

/** Each seat's team colour, where there is more than one team. */
export function seatSwatches(teams: readonly Team[]): Map<number, Swatch> {
  const sides = teams.length > 1 ? teams : [];
  return new Map(sides.flatMap(({ members, swatch }) => members.map(({ seat }) => [seat, swatch])));
}
