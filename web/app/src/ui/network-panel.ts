import type { Client, Link, Mode, Stats } from "@tickhost/sdk";
import { WORST_LINK } from "../options";
import { element, setText } from "./dom";
import { debugButtons, laneReadout } from "./lane-controls";
import { type GraphSpec, NetworkGraph } from "./network-graph";
import { NetworkHistory } from "./network-history";
import "./network-panel.css";

/** About once a snapshot. It reads while hidden too, so the graphs open with a past. */
const READING_INTERVAL_MS = 50;

const ms = (value: number) => `${Math.round(value)} ms`;
const percent = (share: number) => `${Math.round(share * 100)}%`;

const GRAPHS: GraphSpec[] = [
  { title: "Round trip", unit: "ms", leastTop: 50, lines: [{ key: "rttMs", color: "#ffc53d" }] },
  {
    title: "Traffic",
    unit: "kB/s",
    leastTop: 4,
    lines: [
      { key: "downKbPerS", color: "#5cc8ff", prefix: "↓" },
      { key: "upKbPerS", color: "#b79cff", prefix: "↑" },
    ],
  },
  {
    title: "Prediction error",
    unit: "cm",
    leastTop: 5,
    lines: [{ key: "errorCm", color: "#ff7d73" }],
  },
  {
    title: "Rollbacks",
    unit: "/s",
    leastTop: 10,
    lines: [{ key: "rollbacksPerS", color: "#6fe0a0" }],
  },
];

type Figure = [label: string, read: (stats: Stats) => string];

const FIGURES: Figure[] = [
  ["Jitter", (stats) => ms(stats.jitter_ms)],
  ["Loss", (stats) => `↓${percent(stats.loss_down)} ↑${percent(stats.loss_up)}`],
  ["Lead", (stats) => `${stats.lead_ticks.toFixed(1)} ticks`],
  ["Interpolation", (stats) => ms(stats.interpolation_delay_ms)],
  ["Predicted", (stats) => `${stats.predicted} of ${stats.entities}`],
  ["Late inputs", (stats) => `${stats.late_inputs}`],
];

/** For a client that steps the game itself. */
const LOCKSTEP_FIGURES: Figure[] = [
  ["Hashes", (stats) => `${stats.hashes}`],
  ["Resyncs", (stats) => `${stats.resyncs}`],
  ["Last hash", ({ last_hash }) => (last_hash ? `${last_hash.hash}`.slice(0, 8) : "none")],
  ["At tick", ({ last_hash }) => `${last_hash?.tick ?? "none"}`],
];

const SLIDERS = [
  { id: "link-rtt", label: "Delay", key: "rttMs", step: 5, format: ms },
  { id: "link-jitter", label: "Jitter", key: "jitterMs", step: 1, format: ms },
  { id: "link-loss", label: "Loss", key: "loss", step: 0.01, format: percent },
] as const;

/** Graphs of the connection, and sliders that make it worse. */
export class NetworkPanel {
  readonly panel = element(
    "div",
    { id: "network", className: "panel", hidden: true },
    element("h2", {}, "Network"),
  );
  private readonly history = new NetworkHistory();
  private readonly graphs = GRAPHS.map((spec) => new NetworkGraph(this.panel, spec));
  private readonly figures: { label: string; read: Figure[1]; value: HTMLElement }[];

  /** `debug` is the game's own debug controls, if the server takes such commands. */
  constructor(
    client: Client,
    preset: { link: Link; lanes: boolean; debug: HTMLElement[] | undefined; mode: Mode },
    signal: AbortSignal,
  ) {
    const figures = preset.mode === "snapshots" ? FIGURES : [...FIGURES, ...LOCKSTEP_FIGURES];
    this.figures = figures.map(([label, read]) => ({ label, read, value: element("b") }));
    const mode = [element("span", {}, "Mode"), element("b", { id: "mode" }, preset.mode)];
    const rows = this.figures.map(({ label, value }) =>
      element("div", { className: "row" }, element("span", {}, label), value),
    );
    const link = { ...preset.link };
    this.panel.firstElementChild?.after(
      element("div", { className: "row" }, ...mode),
      ...(preset.lanes ? laneReadout(client) : []),
    );
    this.panel.append(
      element("div", { className: "figures" }, ...rows),
      element("h2", {}, "Simulate a worse link"),
      ...SLIDERS.map((spec) => slider(spec, link, () => client.setLink(link))),
      ...(preset.debug ? debugButtons(client, preset.debug) : []),
    );
    const timer = setInterval(() => this.read(client.stats()), READING_INTERVAL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  toggle(): void {
    this.panel.hidden = !this.panel.hidden;
    // The sliders need the mouse.
    if (!this.panel.hidden && document.pointerLockElement) document.exitPointerLock();
  }

  private read(stats: Stats | undefined): void {
    if (!stats || !this.history.record(performance.now() / 1000, stats) || this.panel.hidden)
      return;
    for (const graph of this.graphs) graph.show(this.history.points);
    for (const { read, value } of this.figures) setText(value, read(stats));
  }
}

function slider(
  { id, label, key, step, format }: (typeof SLIDERS)[number],
  link: Link,
  changed: () => void,
): HTMLElement {
  const input = element("input", {
    id,
    type: "range",
    min: "0",
    max: `${WORST_LINK[key]}`,
    step: `${step}`,
    value: `${link[key]}`,
  });
  const value = element("b", {}, format(link[key]));
  input.addEventListener("input", () => {
    link[key] = input.valueAsNumber;
    setText(value, format(link[key]));
    changed();
  });
  // A slider that kept the focus would keep the arrow keys from the game.
  input.addEventListener("pointerup", () => input.blur());
  return element("label", {}, element("span", {}, label), input, value);
}
