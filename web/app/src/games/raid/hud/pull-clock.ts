import { element, setText } from "../../../ui/dom";
import { duration } from "../../../ui/format";
import { type Moment, progress, pullTime } from "../moment";
import { refill, setShare } from "../../../ui/patch";

/** The encounter, its time and its section, over the bosses' cast bars. */
export class PullClock {
  private readonly title = element("b", { id: "encounter-name" });
  private readonly section = element("span", { id: "pull-section" });
  private readonly time = element("time", { id: "pull-time" });
  private readonly bar = element("div", { className: "bar" });
  private readonly casts = element("div", { id: "casts" });
  readonly root = element(
    "div",
    { id: "pull" },
    element("div", { className: "card" }, this.title, this.section, this.time, this.bar),
    this.casts,
  );

  frame(moment: Moment): void {
    const { room, encounter } = moment;
    const time = pullTime(room);
    // The room's time is rounded, so it can fall just short of where a section begins.
    const section = encounter.sections.findLast(({ at }) => at <= time + 0.02);
    setText(this.title, encounter.name);
    setText(this.section, room.phase === "lobby" ? "Lobby" : (section?.name ?? ""));
    setText(this.time, `${duration(time + 0.02)} / ${duration(encounter.duration)}`);
    setShare(this.bar, progress(0, encounter.duration, time));
    const ticks = encounter.sections.map(({ at }) => progress(0, encounter.duration, at));
    refill(this.bar, ticks, () => ticks.filter(Boolean).map(notch));
    this.showCasts(moment);
  }

  private showCasts({ room, encounter, bosses }: Moment): void {
    const casting = [...bosses.values()].filter((it) => it.cast > 0 && room.time <= it.cast_ends);
    const labels = casting.map(({ cast, index }) => ({
      cast: encounter.timeline[cast - 1]?.cast?.name ?? "",
      boss: encounter.bosses[index]?.name ?? "",
    }));
    refill(this.casts, labels, () =>
      labels.map(({ cast, boss }) =>
        element("div", { className: "cast" }, element("b", {}, cast), element("small", {}, boss)),
      ),
    );
    casting.forEach(({ cast_starts, cast_ends }, index) =>
      setShare(
        this.casts.children[index] as HTMLElement,
        progress(cast_starts, cast_ends, room.time),
      ),
    );
  }
}

function notch(share: number): HTMLElement {
  const made = element("i");
  made.style.left = `${share * 100}%`;
  return made;
}
