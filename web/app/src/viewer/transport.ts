import { type Manifest, type Replay, SPEEDS } from "@tickhost/sdk";
import { button, element, setText } from "../ui/dom";
import { sentence } from "../ui/endings";
import { duration } from "../ui/format";
import { setChoices } from "../watch/choices";
import { shareKeyboard } from "../watch/sidebar";
import type { Commands } from "./commands";
import { icon, type IconName } from "./icons";
import "./viewer.css";

const SPEED_CHOICES = SPEEDS.map((speed) => [`${speed}`, `${speed}×`] as const);

function iconButton(id: string, title: string, click: () => void, ...icons: IconName[]) {
  const made = button({ id, title, ariaLabel: title, className: "icon" }, "", click);
  made.append(...icons.map(icon));
  return made;
}

/** Why a recording ends where it does, if that is news. */
function endOf({ panic, status, reason }: Manifest): string | undefined {
  if (panic) return `The room panicked: ${panic}`;
  return status === "truncated" ? (reason ?? "The recording was cut short") : undefined;
}

/** The bar under a replay: its buttons, its clock and its troubles. */
export class Transport {
  private readonly toggle: HTMLButtonElement;
  private readonly speed = element("select", {
    id: "replay-speed",
    ariaLabel: "Speed",
    title: "Speed (↓ ↑)",
  });
  private readonly time = element("b", { id: "replay-time" });
  private readonly length = element("span", { id: "replay-length" });
  private readonly tick = element("span", { id: "replay-tick" });
  private readonly live = element("span", { id: "replay-live", className: "live" }, "Live");
  private readonly problem = element("p", { id: "replay-problem", role: "status" });
  readonly bar = element("div", { id: "transport", className: "panel" });

  /** `tools` go at the right. */
  constructor(
    private readonly replay: Replay,
    commands: Commands,
    timeline: HTMLElement,
    tools: HTMLElement[],
  ) {
    this.toggle = iconButton(
      "toggle-play",
      "Play or pause (Space)",
      commands.toggle,
      "play",
      "pause",
    );
    this.toggle.classList.add("primary");
    this.speed.addEventListener("change", () => replay.setSpeed(Number(this.speed.value)));
    const row = element(
      "div",
      { className: "line" },
      iconButton("previous-event", "Previous event ([)", commands.previous, "previous"),
      iconButton("step-back", "Step back (,)", commands.stepBack, "stepBack"),
      this.toggle,
      iconButton("step-on", "Step on (.)", commands.stepOn, "stepOn"),
      iconButton("next-event", "Next event (])", commands.next, "next"),
      this.speed,
      element("p", { id: "replay-clock" }, this.time, this.length, this.tick, this.live),
      iconButton("bookmark", "Bookmark this moment (B)", commands.bookmark, "bookmark"),
      ...tools,
    );
    this.bar.append(this.problem, timeline, row);
    shareKeyboard(this.bar);
  }

  frame(): void {
    const { state, range, tick, tickHz, manifest } = this.replay;
    this.toggle.ariaPressed = `${state.playing}`;
    this.bar.ariaBusy = `${state.waiting}`;
    setChoices(this.speed, SPEED_CHOICES, `${state.speed}`);
    setText(this.time, duration((tick - manifest.first_tick) / tickHz));
    setText(this.length, ` / ${duration((range.last - manifest.first_tick) / tickHz)}`);
    setText(this.tick, `tick ${Math.floor(tick)}`);
    this.live.hidden = manifest.status !== "live";
    const problem = state.problem ?? (tick >= range.last ? endOf(manifest) : undefined);
    setText(this.problem, problem ? sentence(problem) : "");
  }
}
