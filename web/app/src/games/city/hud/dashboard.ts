import { element, setText } from "../../../ui/dom";
import { hasSiren } from "../controls";
import type { Vehicle } from "../types";
import { Meter } from "./meter";
import { instrumentsOf } from "./readings";
import "./dashboard.css";

const LOW_HEALTH = 0.3;

/** The instruments of the vehicle that the player is in. */
export class Dashboard {
  private readonly name = element("b", { id: "vehicle-name" });
  private readonly warnings = element("p", { id: "vehicle-warnings" });
  private readonly sirenKey = element("kbd");
  private readonly siren = element("p", { id: "siren" }, this.sirenKey, "Siren");
  private readonly health = new Meter("bodywork", "Body");
  private readonly boost = new Meter("boost", "Boost");
  private readonly speed = element("b", { id: "speed" });
  private readonly dial = element(
    "div",
    { id: "speedometer" },
    this.speed,
    element("small", {}, "km/h"),
  );
  readonly node = element(
    "div",
    { id: "dashboard", hidden: true },
    element(
      "div",
      { className: "panel" },
      this.name,
      this.warnings,
      this.health.node,
      this.boost.node,
      this.siren,
    ),
    this.dial,
  );

  /** `sirenKey` is for one who can work the siren, if there is one. */
  show(ride: Vehicle | undefined, sirenKey?: string): void {
    this.node.hidden = !ride;
    if (!ride) return;
    const { name, kmh, speed, boost, health, warnings } = instrumentsOf(ride);
    setText(this.name, name);
    setText(this.speed, `${kmh}`);
    setText(this.warnings, warnings.join("\n"));
    this.dial.style.setProperty("--share", speed.toFixed(3));
    this.health.show(health, (health ?? 1) < LOW_HEALTH);
    this.boost.show(health ? boost : undefined);
    this.siren.hidden = !sirenKey || !hasSiren(ride);
    this.siren.classList.toggle("on", !!ride.siren);
    setText(this.sirenKey, sirenKey ?? "");
  }
}
