import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { element, setText } from "./dom";
import { HISTORY_S, type NetworkPoint } from "./network-history";

export interface GraphSpec {
  title: string;
  unit: string;
  /** The scale never shrinks below this, so that noise does not look like trouble. */
  leastTop: number;
  lines: { key: keyof NetworkPoint; color: string; prefix?: string }[];
}

/** One small graph, under its title and latest values. */
export class NetworkGraph {
  private readonly plot: uPlot;
  private readonly latest = element("b");

  constructor(
    parent: HTMLElement,
    private readonly spec: GraphSpec,
  ) {
    parent.append(
      element("div", { className: "row" }, element("span", {}, spec.title), this.latest),
    );
    const options: uPlot.Options = {
      width: 272,
      height: 50,
      padding: [6, 0, 6, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_plot, _first, last) => [last - HISTORY_S, last] },
        y: { range: (_plot, _least, most) => [0, Math.max(most * 1.1, spec.leastTop)] },
      },
      axes: [
        { show: false },
        {
          size: 32,
          gap: 4,
          space: 16,
          stroke: "#b4c0d4",
          font: "10px system-ui, sans-serif",
          ticks: { show: false },
          grid: { stroke: "#ffffff1f", width: 1 },
        },
      ],
      series: [
        {},
        ...spec.lines.map(({ color }) => ({
          stroke: color,
          fill: `${color}2b`,
          width: 1.5,
          points: { show: false },
        })),
      ],
    };
    this.plot = new uPlot(options, [[], ...spec.lines.map(() => [])], parent);
  }

  show(points: NetworkPoint[]): void {
    const last = points.at(-1);
    if (!last) return;
    const { lines, unit } = this.spec;
    const column = (key: keyof NetworkPoint) => points.map((point) => point[key]);
    this.plot.setData([column("timeS"), ...lines.map(({ key }) => column(key))]);
    const values = lines.map(({ key, prefix = "" }) => prefix + last[key].toFixed(1));
    setText(this.latest, `${values.join(" ")} ${unit}`);
  }
}
