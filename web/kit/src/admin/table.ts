import { button, element, setText } from "../ui";
import type { Tone } from "./figures";

export interface Column<T> {
  title: string;
  /** The class of its cells. */
  name: string;
  /** What the title leaves unsaid. */
  hint?: string;
  numeric?: boolean;
  text: (item: T) => string;
  tone?: (item: T) => Tone;
  /** Makes the text a button, which a click anywhere in the row also presses. */
  select?: (item: T) => void;
}

export interface Action<T> {
  label: string;
  name: string;
  /** The label for those who do not see the row. */
  describe: (item: T) => string;
  /** Why it cannot be done, if it cannot. */
  obstacle?: (item: T) => string | undefined;
  run: (item: T) => unknown;
}

export interface TableSpec<T> {
  key: (item: T) => string;
  columns: Column<T>[];
  actions: Action<T>[];
}

/** A table whose rows last as long as their keys, so a refresh keeps the focus and selected text. */
export class Table<T> {
  private readonly body = element("tbody");
  private readonly empty = element("p", { className: "empty" });
  private readonly rows = new Map<string, Row<T>>();

  constructor(
    parent: HTMLElement,
    private readonly spec: TableSpec<T>,
  ) {
    const titles = spec.columns.map(({ title, hint = "", numeric }) =>
      element("th", { scope: "col", title: hint, className: numeric ? "numeric" : "" }, title),
    );
    const head = element("tr", {}, ...titles, element("th", { ariaLabel: "Actions" }));
    parent.append(element("table", {}, element("thead", {}, head), this.body), this.empty);
  }

  show(items: T[], ifEmpty: string, selected?: T): void {
    const wanted = new Map(items.map((item) => [this.spec.key(item), item]));
    for (const [key, row] of this.rows) {
      if (wanted.has(key)) continue;
      row.line.remove();
      this.rows.delete(key);
    }
    let next = this.body.firstElementChild;
    for (const [key, item] of wanted) {
      const row = this.rows.get(key) ?? new Row(this.spec, item);
      this.rows.set(key, row);
      row.show(item, item === selected);
      if (row.line === next) next = next.nextElementSibling;
      else this.body.insertBefore(row.line, next);
    }
    setText(this.empty, items.length === 0 ? ifEmpty : "");
  }
}

class Row<T> {
  readonly line = element("tr");
  private readonly parts: ((item: T) => void)[];

  constructor(
    { columns, actions }: TableSpec<T>,
    private item: T,
  ) {
    const controls = element("td", { className: "actions" });
    this.parts = [
      ...columns.map((column) => this.addCell(column)),
      ...actions.map((action) => this.addButton(action, controls)),
    ];
    this.line.append(controls);
  }

  show(item: T, selected: boolean): void {
    this.item = item;
    this.line.ariaCurrent = selected ? "true" : null;
    for (const part of this.parts) part(item);
  }

  private addCell({ name, numeric, text, tone, select }: Column<T>): (item: T) => void {
    // A name that is written from right to left must not reorder what is beside it.
    const content = element("bdi");
    const holder = select ? element("button", { type: "button" }, content) : content;
    const cell = element("td", { className: numeric ? `${name} numeric` : name }, holder);
    this.line.append(cell);
    if (select) this.line.addEventListener("click", () => select(this.item));
    return (item) => {
      setText(content, text(item));
      if (tone) cell.dataset.tone = tone(item);
    };
  }

  private addButton(action: Action<T>, parent: HTMLElement): (item: T) => void {
    const control = button({ className: action.name }, action.label, () => action.run(this.item));
    parent.append(control);
    return (item) => {
      const obstacle = action.obstacle?.(item);
      control.disabled = obstacle !== undefined;
      control.title = obstacle ?? "";
      control.ariaLabel = action.describe(item);
    };
  }
}
