import { figure, type Measure } from "./measure.js";
import { AMBER, BLUE, element, GREEN, GREY, svg, text, WIDTH } from "./svg.js";

export type Bar = [label: string, value: number, side?: "peer"];
/** Values to rule a line at, by their labels. There is room for two. */
export type Marks = Record<string, number>;

const [TOP, ROW, LEFT, RIGHT] = [32, 28, 200, WIDTH - 64];

/** Level bars from zero. Ours are blue, and the peer's grey. */
export function bars(title: string, rows: Bar[], marks: Marks = {}): string {
  const most = Math.max(...rows.map(([, value]) => value), ...Object.values(marks));
  const x = (value: number) => LEFT + (value / most) * (RIGHT - LEFT);
  const bottom = TOP + rows.length * ROW;
  const drawn = rows.flatMap(([label, value, side], row) => {
    const y = TOP + row * ROW + 5;
    const fill = side ? GREY : BLUE;
    return [
      text(LEFT - 8, y + 14, label, { "text-anchor": "end" }),
      element("rect", { x: LEFT, y, width: x(value) - LEFT, height: 18, rx: 2, fill }),
      text(WIDTH, y + 14, figure(value), { "text-anchor": "end", "font-weight": 600 }),
    ];
  });
  // Labels are left of their lines, and a line further right is longer, so none crosses a label.
  const order = Object.values(marks).toSorted((a, b) => a - b);
  const rules = Object.entries(marks).flatMap(([label, value], at) => {
    const [colour, y] = [at ? GREEN : AMBER, bottom + 14 + order.indexOf(value) * 16];
    const line = { x1: x(value), x2: x(value), y1: TOP, y2: y + 2 };
    return [
      element("line", { ...line, stroke: colour, "stroke-width": 2, "stroke-dasharray": "4 3" }),
      text(x(value) - 5, y, label, { fill: colour, "text-anchor": "end" }),
    ];
  });
  return svg(title, bottom + Object.keys(marks).length * 16 + 6, [...drawn, ...rules]);
}

/** A measure's Reach and Aim. `base` is what it is a multiple of, if it is a ratio. */
export function targets(it: Required<Pick<Measure, "show" | "reach" | "aim">>, base = 1): Marks {
  return {
    [`Reach, ${it.show(it.reach)}`]: it.reach * base,
    [`Aim, ${it.show(it.aim)}`]: it.aim * base,
  };
}
