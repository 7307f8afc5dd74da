import { figure } from "./measure.js";
import { BLUE, element, GREY, svg, text, WIDTH } from "./svg.js";

const [TOP, PANEL, GAP, LEFT, RIGHT] = [36, 56, 14, 110, WIDTH - 64];

/** A panel for each series, from zero and over the same `minutes`, with its last value. */
export function lines(title: string, minutes: number[], series: Record<string, number[]>): string {
  const end = minutes.at(-1)!;
  const x = (minute: number) => LEFT + (minute / end) * (RIGHT - LEFT);
  const panels = Object.entries(series).map(([label, values], panel) => {
    const floor = TOP + panel * (PANEL + GAP) + PANEL;
    const y = (value: number) => floor - (value / Math.max(...values)) * (PANEL - 6);
    const points = values.map((it, at) => `${x(minutes[at]!).toFixed(1)},${y(it).toFixed(1)}`);
    const last = values.at(-1)!;
    return [
      text(0, floor - PANEL / 2 + 4, label),
      text(LEFT - 6, floor + 4, "0", { "text-anchor": "end" }),
      element("line", { x1: LEFT, x2: RIGHT, y1: floor, y2: floor, stroke: GREY, opacity: 0.5 }),
      element("polyline", {
        points: points.join(" "),
        fill: "none",
        stroke: BLUE,
        "stroke-width": 2,
      }),
      text(RIGHT + 8, y(last) + 4, figure(last), { "font-weight": 600 }),
    ];
  });
  const bottom = TOP + panels.length * (PANEL + GAP) + 4;
  const axis = text(RIGHT, bottom, `${figure(end, 2)} minutes`, { "text-anchor": "end" });
  return svg(title, bottom + 6, [...panels.flat(), axis]);
}
