import type { Level } from "../../level/format";
import { element, setText } from "../../ui/dom";
import { seatColor } from "../shared/palette";
import type { Player, Vehicle } from "./types";
import "./hud.css";

const KMH_PER_M_PER_S = 3.6;
const FULL_DIAL_KMH = 160;
/** Any faster, and a prompt would only cover the car. */
const PROMPTING_KMH = 15;
const PROMPTS = { none: undefined, get_in: "Get in", get_out: "Get out" };

/** Where and who the player is, how fast they go, and what they can do. */
export class Hud {
  private readonly name = element("span", { id: "own-name" });
  private readonly clock = element("time", { id: "clock" });
  private readonly count = element("span", { id: "player-count" });
  private readonly speed = element("b", { id: "speed" });
  private readonly dial = element(
    "div",
    { id: "speedometer", hidden: true },
    this.speed,
    element("small", {}, "km/h"),
  );
  private readonly promptKey = element("kbd");
  private readonly promptText = element("span", { id: "prompt-text" });
  private readonly prompt = element(
    "div",
    { id: "prompt", className: "panel", hidden: true },
    this.promptKey,
    this.promptText,
  );

  constructor(overlay: HTMLElement, level: Level) {
    const card = element(
      "div",
      { id: "hud", className: "panel" },
      element("h1", { id: "level-name" }, level.name),
      element("p", {}, this.name, this.count, this.clock),
      element("small", { id: "level-credit", hidden: !level.credit }, level.credit ?? ""),
    );
    overlay.append(card, this.dial, this.prompt);
  }

  /** Names the local player, or the followed one. */
  showName(seat: number | undefined, names: ReadonlyMap<number, string>): void {
    this.name.hidden = seat === undefined;
    if (seat === undefined) return;
    setText(this.name, names.get(seat) ?? "");
    this.name.style.setProperty("--seat", seatColor(seat).css);
  }

  showTime(time: string | undefined): void {
    setText(this.clock, time ?? "");
  }

  showPlayerCount(players: number): void {
    setText(this.count, players === 1 ? "1 player" : `${players} players`);
  }

  showSpeed(ride: Vehicle | undefined): void {
    const kmh = kmhOf(ride);
    this.dial.hidden = !ride;
    this.dial.style.setProperty("--share", `${Math.min(kmh / FULL_DIAL_KMH, 1)}`);
    setText(this.speed, `${kmh}`);
  }

  showPrompt(player: Player, ride: Vehicle | undefined, usingPad: boolean): void {
    const stranded = ride && isOverturned(ride);
    const action = stranded ? "Right the car" : PROMPTS[player.prompt];
    const [key, button] = stranded ? ["R", "B"] : ["E", "Y"];
    this.prompt.hidden = !action || kmhOf(ride) > PROMPTING_KMH;
    setText(this.promptKey, usingPad ? button : key);
    setText(this.promptText, action ?? "");
  }
}

function kmhOf(ride: Vehicle | undefined): number {
  return ride ? Math.round(Math.hypot(...ride.vel) * KMH_PER_M_PER_S) : 0;
}

function isOverturned({ rot: [x, , z] }: Vehicle): boolean {
  const heightOfUpAxis = 1 - 2 * (x * x + z * z);
  return heightOfUpAxis < 0.4;
}
