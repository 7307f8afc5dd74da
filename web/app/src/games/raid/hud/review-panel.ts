import type { Review } from "@tickhost/sdk";
import { button, element } from "../../../ui/dom";
import type { ViewFrame } from "../../game";
import { type Report, reportOf } from "../mistakes";
import type { Moment } from "../moment";
import { ROLE_COLORS, roleOf, shortName } from "../party";
import type { Raid, Slot } from "../types";
import { icon } from "./icons";
import { showMistake } from "./mistake-row";
import { tinted, update } from "../../../ui/patch";
import "./review.css";

/** A click lands this long before the hit, while its telegraph still shows. */
const LEAD_S = 0.1;

/** A recorded pull's avoidable hits and deaths, by section and by raider. */
export class ReviewPanel {
  private readonly tally = element("div", { id: "tally" });
  private readonly list = element("div", { id: "review-list" });
  readonly panel = element("div", { id: "review", className: "panel" }, this.tally, this.list);
  private report: Report = { sections: [], tally: [] };
  private notes: unknown;
  /** Every name that a seat has been seen with. */
  private readonly names = new Map<number, string>();
  private only: Slot | undefined;
  private chosen: { slot: Slot; tick: number; row: HTMLElement } | undefined;
  private hasPlayed = false;

  constructor(private readonly review: Review<Raid>) {}

  /** The raider of the row that was clicked, while the playhead stays there. */
  get culprit(): Slot | undefined {
    return this.chosen?.tick === this.review.tick ? this.chosen.slot : undefined;
  }

  frame({ room, names }: Moment, { gameDtS }: ViewFrame<Raid>): void {
    const { notes } = this.review;
    const known = this.names.size;
    for (const [seat, name] of names) if (!this.names.has(seat)) this.names.set(seat, name);
    if (notes !== this.notes || known !== this.names.size) {
      this.notes = notes;
      const report = reportOf(notes, this.names);
      // Rows that are made again lose a click that has begun.
      const isSame = JSON.stringify(report) === JSON.stringify(this.report);
      this.report = report;
      if (!isSame) this.rebuild();
    }
    if (this.chosen) update(this.chosen.row, { ariaCurrent: `${this.culprit !== undefined}` });

    // A room's first recording begins with all the waiting in its lobby.
    if (this.hasPlayed || gameDtS === 0 || notes.length === 0) return;
    this.hasPlayed = true;
    const start = notes.find((note) => note.type === "event" && note.event.pull_started);
    if (start && room.phase === "lobby" && start.view_tick > this.review.tick) {
      this.review.seek(start.view_tick);
    }
  }

  private rebuild(): void {
    const { sections, tally } = this.report;
    this.tally.replaceChildren(...tally.map((it) => this.tallyButton(it)));
    this.list.replaceChildren(...sections.map((it) => this.section(it)));
    if (sections.length === 0)
      this.list.append(element("p", {}, "No avoidable hits, and no deaths."));
  }

  private tallyButton({ slot, who, hits, deaths }: Report["tally"][number]): HTMLElement {
    const title = `${who}. Avoidable hits: ${hits}. Deaths: ${deaths}. Click to list only these.`;
    const className = hits + deaths === 0 ? "clean" : "";
    const made = button({ title, className, ariaPressed: `${slot === this.only}` }, "", () => {
      this.only = slot === this.only ? undefined : slot;
      this.rebuild();
    });
    made.dataset.slot = slot;
    made.append(
      element("b", {}, shortName(slot)),
      element("span", {}, who),
      icon("hit"),
      element("data", {}, `${hits}`),
      icon("death"),
      element("data", {}, `${deaths}`),
    );
    return tinted(made, ROLE_COLORS[roleOf(slot)]);
  }

  private section({ name, tick, mistakes }: Report["sections"][number]): HTMLElement {
    const { review } = this;
    const listed = mistakes.filter(({ slot }) => !this.only || slot === this.only);
    const heading = button({ className: "heading" }, name ?? "The pull", () =>
      review.jumpTo({ view_tick: tick }),
    );
    heading.append(element("small", {}, listed.length === 0 ? "clean" : `${listed.length}`));
    const rows = listed.map((mistake) => {
      const row = button({}, "", () => {
        review.jumpTo({ view_tick: mistake.tick - Math.ceil(LEAD_S * review.tickHz) });
        this.chosen?.row.removeAttribute("aria-current");
        this.chosen = { slot: mistake.slot, tick: review.tick, row };
      });
      return showMistake(row, mistake);
    });
    return element("section", {}, heading, ...rows);
  }
}
