import uPlot from "uplot";
import { element } from "../ui";
import { clock } from "./figures";
import { HISTORY_S, type Sample } from "./history";

const HEIGHT_PX = 170;
const LEAST_SPAN_S = 60;
const RIGHT_PADDING_PX = 8;
const HALF_CLOCK_PX = 26;
const AXIS: uPlot.Axis = {
  stroke: "#b4c0d4",
  font: "11px system-ui, sans-serif",
  ticks: { show: false },
  grid: { stroke: "#ffffff14", width: 1 },
};

export interface PlotSpec {
  id: string;
  title: string;
  unit: string;
  /** How much of a line's value makes one `unit`. */
  scale: number;
  /** The axis never shrinks below this many units, so that noise does not look like trouble. */
  leastTop: number;
  format: (value: number | null) => string;
}

export interface Line {
  label: string;
  color: string;
  /** For a line that may lie on another, which then shows through. */
  dashed?: boolean;
  value: (sample: Sample) => number | undefined;
}

/** A plot over time. Its legend has the values under the pointer, or else the latest. */
export class Plot {
  private readonly frame = element("div");
  private plot: uPlot | undefined;
  private labels = "";

  constructor(
    parent: HTMLElement,
    private readonly spec: PlotSpec,
  ) {
    const title = element("h2", {}, spec.title, " ", element("small", {}, spec.unit));
    parent.append(element("section", { id: spec.id, className: "card" }, title, this.frame));
    new ResizeObserver(() => this.fit()).observe(this.frame);
  }

  show(samples: Sample[], lines: Line[]): void {
    const labels = JSON.stringify(lines.map(({ label }) => label));
    if (!this.plot || labels !== this.labels) {
      this.plot?.destroy();
      this.plot = new uPlot(this.options(lines), [[], ...lines.map(() => [])], this.frame);
      this.labels = labels;
    }
    const columns = lines.map(({ value }) => samples.map((sample) => value(sample) ?? null));
    this.plot.setData([samples.map(({ timeS }) => timeS), ...columns]);
  }

  private fit(): void {
    const width = this.frame.clientWidth;
    // Sizing the plot within the observer's callback would be reported as a loop.
    requestAnimationFrame(() => width > 0 && this.plot?.setSize({ width, height: HEIGHT_PX }));
  }

  private options(lines: Line[]): uPlot.Options {
    const { scale, leastTop, format } = this.spec;
    return {
      width: this.frame.clientWidth,
      height: HEIGHT_PX,
      padding: [12, RIGHT_PADDING_PX, 0, 0],
      cursor: { y: false, drag: { x: false, y: false } },
      hooks: { draw: [showLatest], setCursor: [showLatest] },
      scales: {
        x: {
          range: (_plot, first, last) => [
            last - Math.min(Math.max(last - first, LEAST_SPAN_S), HISTORY_S),
            last,
          ],
        },
        y: { range: (_plot, _least, most) => [0, Math.max((most ?? 0) * 1.1, leastTop * scale)] },
      },
      axes: [
        { ...AXIS, size: 26, space: 80, values: clockLabels },
        { ...AXIS, size: 44, values: (_plot, values) => values.map((it) => `${it / scale}`) },
      ],
      series: [
        { label: "At", value: (_plot, timeS) => (timeS ? clock(timeS) : "") },
        ...lines.map(({ label, color, dashed }): uPlot.Series => ({
          label,
          stroke: color,
          ...(dashed ? { dash: [4, 4] } : { fill: `${color}18` }),
          width: 1.5,
          points: { show: false },
          value: (_plot, value) => format(value),
        })),
      ],
    };
  }
}

/** A label that the canvas's edge would cut is left out. */
function clockLabels(plot: uPlot, times: number[]): string[] {
  const edgePx = plot.bbox.width / uPlot.pxRatio + RIGHT_PADDING_PX;
  const fits = (timeS: number) => plot.valToPos(timeS, "x") + HALF_CLOCK_PX <= edgePx;
  return times.map((timeS) => (fits(timeS) ? clock(timeS) : ""));
}

function showLatest(plot: uPlot): void {
  const idx = plot.data[0].length - 1;
  if (idx >= 0 && (plot.cursor.left ?? -1) < 0) plot.setLegend({ idx }, false);
}
