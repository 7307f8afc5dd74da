import { element } from "../../../ui/dom";
import { duration } from "../../../ui/format";
import { refill, tinted } from "../../../ui/patch";
import type { Progress } from "./tasks";
import type { Team } from "./teams";
import "./tracker.css";

const URGENT_S = 15;

/** The mission, what is left to do in it, and how its teams stand. */
export class Tracker {
  readonly node = element("section", { id: "tracker", className: "panel", hidden: true });

  constructor(private readonly names: ReadonlyMap<number, string>) {}

  /** `seat` is the local player's, or the followed one. */
  show(progress: Progress | undefined, teams: readonly Team[], seat: number | undefined): void {
    this.node.hidden = !progress;
    if (!progress) return;
    // One player with no score is no table.
    const listed = teams.filter((it) => teams.length > 1 || it.members.length > 1 || it.score);
    refill(this.node, [progress, listed, seat, [...this.names]], () => [
      heading(progress),
      element("ul", { id: "objectives" }, ...progress.objectives.map(objective)),
      figures(progress),
      element("ul", { id: "teams" }, ...listed.map((it) => this.row(it, teams.length > 1, seat))),
    ]);
  }

  private row(team: Team, isVersus: boolean, own: number | undefined): HTMLElement {
    const members = team.members.map(({ seat, out }) => {
      const name = this.names.get(seat) ?? `Player ${seat + 1}`;
      const className = out ? "out" : seat === own ? "own" : "";
      return element("span", { className }, out ? `${name} (out)` : name);
    });
    const row = element(
      "li",
      {},
      element("b", {}, team.name),
      element("p", {}, ...members),
      element("output", { hidden: !isVersus && !team.score }, `${team.score}`),
    );
    return isVersus ? tinted(row, team.swatch.css) : row;
  }
}

function heading({ name, timerS }: Progress): HTMLElement {
  const header = element("header", {}, element("h2", { id: "mission-name" }, name));
  if (timerS === undefined) return header;
  const className = timerS <= URGENT_S ? "urgent" : "";
  header.append(element("time", { id: "mission-timer", className }, duration(timerS)));
  return header;
}

function objective({ text, met, optional }: Progress["objectives"][number]): HTMLElement {
  const note = optional ? element("small", {}, " (optional)") : "";
  return element("li", { className: met ? "met" : "" }, element("span", {}, text, note));
}

function figures({ position, gates, lives }: Progress): HTMLElement {
  const row = element("p", { id: "mission-figures" });
  if (position) row.append(element("b", { id: "race-position" }, position));
  if (gates) row.append(element("span", { id: "race-gates" }, gates));
  if (lives) row.append(element("span", { id: "lives" }, lives));
  return row;
}
