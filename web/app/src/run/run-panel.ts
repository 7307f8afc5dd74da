import { duration, sentence } from "@tickhost/kit/ui";
import type { Client, RunPlayer, RunResult, RunStatus } from "@tickhost/sdk";
import { element, setText } from "../ui/dom";
import { awaited, fate, headline, PRESENCES, teamsOf, titled } from "./wording";
import "./run.css";

const CLOCK_MS = 100;

const CLOCKS: Record<RunStatus["phase"], (leftS: number) => string> = {
  gathering: (leftS) => `Starts within ${duration(leftS)}`,
  countdown: (leftS) => `${Math.max(leftS, 1)}`,
  live: () => "",
  ended: (leftS) => `The room closes in ${leftS} s`,
};

/** How the room's run stands, and then its result. It stays hidden in any other room. */
export class RunPanel {
  readonly panel = element("section", { id: "run", className: "panel", hidden: true });
  private readonly clock = element("p", { id: "run-clock" });
  private timer: ReturnType<typeof setInterval> | undefined;

  /** `nameOf` gives a mission's name, if the game knows one. */
  constructor(
    private readonly client: Client,
    private readonly nameOf: (mission: string) => string | undefined,
  ) {
    client.on("run", ({ status }) => this.show(status));
    client.on("closed", () => {
      clearInterval(this.timer);
      this.clock.remove();
    });
  }

  private show(status: RunStatus): void {
    const { panel, clock } = this;
    const { phase, mission, left_s, result } = status;
    panel.hidden = false;
    panel.dataset.phase = phase;
    const title = element("h2", {}, `${this.nameOf(mission) || titled(mission)} · ${phase}`);
    panel.replaceChildren(title, ...(result ? this.outcome(result) : this.standing(status)));

    const endMs = performance.now() + left_s * 1000;
    const leftS = () => Math.max(Math.ceil((endMs - performance.now()) / 1000), 0);
    const tick = () => setText(clock, CLOCKS[phase](leftS()));
    clearInterval(this.timer);
    this.timer = phase === "live" ? undefined : setInterval(tick, CLOCK_MS);
    tick();
  }

  private standing(status: RunStatus): HTMLElement[] {
    const { phase, seats, open } = status;
    const isLive = phase === "live";
    const teams = teamsOf(seats, isLive ? [] : Object.keys(open)).map(([team, members]) => {
      const places = !isLive && Object.hasOwn(open, team) ? `${open[team]} open` : "";
      const rows = members.map((it) => {
        const row = this.row(it, isLive && it.presence === "here" ? "" : PRESENCES[it.presence]);
        row.dataset.presence = it.presence;
        return row;
      });
      return teamList(team, places, rows);
    });
    const waiting = phase === "gathering" ? [element("h1", {}, awaited(status))] : [];
    return [...waiting, this.clock, element("div", { className: "teams" }, ...teams)];
  }

  private outcome(result: RunResult): HTMLElement[] {
    const { reason, forfeit, winner, duration_s } = result;
    const scores = new Map(Object.entries(result.scores));
    const seats = result.seats.toSorted((a, b) => (a.place ?? 1e3) - (b.place ?? 1e3));
    const teams = teamsOf(seats, [...scores.keys(), ...forfeit]).map(([team, members]) => {
      const verdict = team === winner ? "Winner" : forfeit.includes(team) ? "Forfeit" : undefined;
      const note = [verdict, scores.get(team)].filter((it) => it !== undefined).join(" · ");
      return teamList(
        team,
        note,
        members.map((it) => this.row(it, fate(it))),
      );
    });
    return [
      element("h1", { role: "status" }, headline(result, this.client.seat)),
      element("p", {}, `${sentence(reason)} Time: ${duration(duration_s)}.`),
      element("div", { className: "teams" }, ...teams),
      this.clock,
    ];
  }

  private row({ seat, name, tier }: RunPlayer & { seat: number }, note: string): HTMLElement {
    return element(
      "li",
      { className: seat === this.client.seat ? "own" : "" },
      element("span", {}, name),
      element("i", { className: "tag", hidden: !tier }, tier ?? ""),
      element("small", {}, note),
    );
  }
}

function teamList(team: string, note: string, rows: HTMLElement[]): HTMLElement {
  const header = element("h3", {}, element("span", {}, titled(team)), element("small", {}, note));
  return element("div", {}, header, element("ul", {}, ...rows));
}
