import { rate, stepTime } from "./figures";
import type { History } from "./history";
import { type Line, Plot } from "./plot";

const LANE_COLORS = new Map([
  ["ws", "#6db3ff"],
  ["udp", "#c79bff"],
  ["rtc", "#5fdc9b"],
]);
const SPARE_COLORS = ["#ff9f5a", "#ff8fc7", "#7de3e8"];

/** The server's step time, and its bandwidth each way. */
export class Plots {
  private readonly step: Plot;
  private readonly down: Plot;
  private readonly up: Plot;

  constructor(parent: HTMLElement) {
    const time = { unit: "ms", scale: 1, leastTop: 0.5, format: stepTime };
    const bytes = { unit: "kB/s", scale: 1000, leastTop: 5, format: rate };
    this.step = new Plot(parent, { id: "step-plot", title: "Step time", ...time });
    this.down = new Plot(parent, { id: "down-plot", title: "Sent to clients", ...bytes });
    this.up = new Plot(parent, { id: "up-plot", title: "Received from clients", ...bytes });
  }

  show({ samples, lanes }: History, selectedRoom = ""): void {
    this.step.show(samples, [
      { label: "Mean", color: "#6db3ff", value: ({ stepMs }) => stepMs },
      { label: "Worst p99", color: "#ff8fa3", value: ({ p99Ms }) => p99Ms },
      {
        label: "Selected room",
        color: "#ffc53d",
        dashed: true,
        value: (it) => it.roomStepMs.get(selectedRoom),
      },
    ]);
    const byLane = (way: "up" | "down") =>
      lanes.map((lane, index): Line => ({
        label: lane,
        color: LANE_COLORS.get(lane) ?? SPARE_COLORS[index % SPARE_COLORS.length]!,
        value: (sample) => sample.lanes.get(lane)?.[way],
      }));
    this.down.show(samples, byLane("down"));
    this.up.show(samples, byLane("up"));
  }
}
