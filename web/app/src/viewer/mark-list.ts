import type { Timeline } from "@tickhost/sdk";
import { button, element, setText } from "../ui/dom";
import { sentence } from "../ui/endings";
import { setChoices } from "../watch/choices";
import type { Mark, Sort } from "./marks";
import "./mark-list.css";

const FILTERS: [label: string, sorts: Sort[]][] = [
  ["Everything", ["event", "bookmark", "own", "seat"]],
  ["Game events", ["event"]],
  ["Bookmarks", ["bookmark", "own"]],
  ["Joins and leaves", ["seat"]],
];

export interface MarkListOwner {
  jump(mark: Mark): void;
  addBookmark(label: string): void;
  removeBookmark(tick: number): void;
  timeOf(tick: number): string;
}

/** The timeline's marks as a list, with a filter and a field for a new bookmark. */
export class MarkList {
  private readonly filter = element("select", { id: "mark-filter", ariaLabel: "Show" });
  private readonly list = element("ol", { id: "marks" });
  private readonly remarks = element("p", { id: "mark-remarks" });
  private readonly label = element("input", {
    id: "bookmark-label",
    type: "text",
    placeholder: "Bookmark this moment…",
    ariaLabel: "Bookmark's name",
    maxLength: 120,
    autocomplete: "off",
  });
  private readonly form = element(
    "form",
    { className: "line" },
    this.label,
    element("button", { id: "add-bookmark" }, "Add"),
  );
  readonly panel = element(
    "div",
    { id: "events", className: "panel" },
    element("div", { className: "line" }, this.filter),
    this.list,
    this.remarks,
    this.form,
  );
  /** The marks that pass the filter. */
  shown: Mark[] = [];
  private marks: Mark[] = [];
  private timeline: Timeline | undefined;
  private stale = true;
  private current: Element | undefined;
  private chosen: Mark | undefined;

  constructor(private readonly owner: MarkListOwner) {
    setChoices(
      this.filter,
      FILTERS.map(([label]) => [label, label]),
      "Everything",
    );
    this.filter.addEventListener("change", () => this.applyFilter());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      owner.addBookmark(this.label.value.trim());
      this.label.value = "";
      this.label.blur();
    });
    this.label.addEventListener("keydown", ({ key }) => key === "Escape" && this.label.blur());
  }

  show(marks: Mark[], timeline: Timeline): void {
    [this.marks, this.timeline] = [marks, timeline];
    this.applyFilter();
  }

  /** Lights up the last mark that the playhead has reached. */
  frame(tick: number): void {
    if (this.panel.hidden) return;
    if (this.stale) this.rebuild();
    const chosen = this.chosen?.tick === tick ? this.shown.indexOf(this.chosen) : -1;
    const index = chosen >= 0 ? chosen : this.shown.findLastIndex((mark) => mark.tick <= tick);
    const row = this.list.children[index];
    if (row === this.current) return;
    this.current?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "true");
    if (!this.list.matches(":hover")) row?.scrollIntoView({ block: "nearest" });
    this.current = row;
  }

  private applyFilter(): void {
    const [, sorts] = FILTERS[this.filter.selectedIndex]!;
    this.shown = this.marks.filter(({ sort }) => sorts.includes(sort));
    this.stale = true;
  }

  private rebuild(): void {
    this.stale = false;
    this.list.replaceChildren(...this.shown.map((mark) => this.row(mark)));
    const { thinned = [], damage } = this.timeline ?? {};
    const remarks = [
      this.shown.length === 0 && "Nothing to list.",
      thinned.length > 0 && `Too many to list in full: ${thinned.join(", ")}.`,
      damage && `The list may be incomplete. ${sentence(damage)}`,
    ];
    setText(this.remarks, remarks.filter(Boolean).join(" "));
  }

  private row(mark: Mark): HTMLElement {
    const { owner } = this;
    const jump = button({ className: "jump", title: `Tick ${mark.tick}` }, "", () => {
      this.chosen = mark;
      owner.jump(mark);
    });
    jump.append(element("time", {}, owner.timeOf(mark.tick)), element("span", {}, mark.label));
    const row = element("li", { className: mark.sort }, jump);
    if (mark.sort !== "own") return row;
    const remove = { className: "remove", ariaLabel: "Remove the bookmark" };
    row.append(button(remove, "×", () => owner.removeBookmark(mark.tick)));
    return row;
  }
}
