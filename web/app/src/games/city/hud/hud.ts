import type { Level } from "../../../level/format";
import { titleOf } from "../../../level/title";
import type { Conditions } from "../../../render/lighting";
import { element, setText } from "../../../ui/dom";
import { seatColor } from "../../shared/palette";
import { timeOfDay, weatherName } from "../clock";
import { isDriving } from "../controls";
import type { Names } from "../items/names";
import { rideOf } from "../poses";
import type { Entities, Player } from "../types";
import { Dashboard } from "./dashboard";
import { Meter } from "./meter";
import { type Prompt, promptsFor } from "./prompts";
import { type Alert, alertOf, healthOf, staminaOf } from "./readings";
import "./hud.css";

const LOW_HEALTH = 0.25;

/** Where and who the player is, how they and their vehicle fare, and what they can do. */
export class Hud {
  private readonly name = element("span", { id: "own-name" });
  private readonly count = element("span", { id: "player-count" });
  private readonly clock = element("time", { id: "clock" });
  private readonly weather = element("span", { id: "weather" });
  private readonly health = new Meter("health", "Health");
  private readonly stamina = new Meter("stamina", "Stamina");
  private readonly vitals = element(
    "div",
    { id: "vitals", className: "panel", hidden: true },
    this.health.node,
    this.stamina.node,
  );
  private readonly dashboard = new Dashboard();
  private readonly alertTitle = element("b", { id: "alert-title" });
  private readonly alertDetail = element("span", { id: "alert-detail" });
  private readonly alert = element(
    "div",
    { id: "alert", hidden: true },
    element("p", { className: "panel", role: "status" }, this.alertTitle, this.alertDetail),
  );
  private readonly prompts = element("div", { id: "prompt", className: "panel", hidden: true });
  private prompted = "";

  /** `tracker` goes under the room's card. */
  constructor(
    overlay: HTMLElement,
    level: Level,
    private readonly tickHz: number,
    private readonly names: Names,
    tracker: HTMLElement,
  ) {
    const card = element(
      "div",
      { id: "hud", className: "panel" },
      element("h1", { id: "level-name" }, titleOf(level)),
      element("p", {}, this.name, this.count),
      element("p", {}, this.clock, this.weather),
      element("small", { id: "level-credit", hidden: !level.credit }, level.credit ?? ""),
    );
    overlay.prepend(this.alert);
    const corner = element("div", { id: "hud-corner" }, card, tracker);
    overlay.append(corner, this.vitals, this.dashboard.node, this.prompts);
  }

  /** Names the local player, or the followed one. */
  showName(seat: number | undefined, names: ReadonlyMap<number, string>): void {
    this.name.hidden = seat === undefined;
    if (seat === undefined) return;
    setText(this.name, names.get(seat) ?? "");
    this.name.style.setProperty("--seat", seatColor(seat).css);
  }

  showRoom(players: number, conditions: Conditions | undefined): void {
    setText(this.count, players === 1 ? "1 player" : `${players} players`);
    setText(this.clock, conditions ? timeOfDay(conditions) : "");
    setText(this.weather, conditions ? weatherName(conditions) : "");
  }

  /** `hands` is for the player's own page. With no player, only the room is shown. */
  showPlayer(player: Player | undefined, entities: Entities, hands?: { usingPad: boolean }): void {
    const ride = player?.stance === "seated" ? rideOf(player, entities) : undefined;
    const health = player && healthOf(player);
    const own = hands && player;
    this.vitals.hidden = health === undefined;
    this.health.show(health, (health ?? 1) <= LOW_HEALTH);
    this.stamina.show(own && staminaOf(own), own?.winded);
    this.dashboard.show(ride, own && isDriving(own) ? (hands.usingPad ? "LB" : "Q") : undefined);
    const culprit = player && this.names.of(entities.get(player.blame));
    this.showAlert(player && alertOf(player, ride, this.tickHz, culprit));
    this.showPrompts(
      own ? promptsFor(own, ride, entities, this.names) : [],
      hands?.usingPad ?? false,
    );
  }

  private showAlert(alert: Alert | undefined): void {
    this.alert.hidden = !alert;
    if (!alert) return;
    if (this.alert.className !== alert.mood) this.alert.className = alert.mood;
    setText(this.alertTitle, alert.title);
    setText(this.alertDetail, alert.detail);
  }

  private showPrompts(prompts: Prompt[], usingPad: boolean): void {
    const prompted = JSON.stringify([usingPad, prompts]);
    if (prompted === this.prompted) return;
    this.prompted = prompted;
    this.prompts.hidden = prompts.length === 0;
    const rows = prompts.map(({ action, target, key, pad }) =>
      element(
        "p",
        {},
        element("kbd", {}, usingPad ? pad : key),
        element("span", {}, action),
        target ? element("em", {}, target) : "",
      ),
    );
    this.prompts.replaceChildren(...rows);
  }
}
