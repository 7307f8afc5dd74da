import { button, element } from "../../../ui/dom";
import { MOST_STARS } from "../hud/record";
import type { ChaserProfile, CityCommand, CityDebug } from "../types";
import "./debug.css";

const PROFILES: ChaserProfile[] = ["easy", "normal", "hard"];

/** The city's debug commands, as rows of buttons. */
export function debugControls(send: (command: CityCommand) => void): HTMLElement[] {
  const command = (id: string, label: string, debug: CityDebug) => {
    const made = button({ id }, label, () => {
      send({ debug });
      // A button that kept the focus would be pressed again by Enter.
      made.blur();
    });
    return made;
  };
  const chasers = (id: string, in_car: boolean) =>
    PROFILES.map((profile) =>
      command(`${id}-${profile}`, profile, { chaser: { in_car, profile } }),
    );
  const stars = Array.from({ length: MOST_STARS + 1 }, (_, count) =>
    command(`set-stars-${count}`, `${count}`, { stars: count }),
  );
  return [
    row("Chaser behind me", chasers("foot-chaser", false)),
    row("Chaser in a car", chasers("car-chaser", true)),
    row("Set my stars", stars),
    command("clear-chasers", "Clear", "clear"),
  ];
}

function row(label: string, buttons: HTMLElement[]): HTMLElement {
  const group = { className: "debug-row", role: "group", ariaLabel: label };
  return element("div", group, element("span", {}, label), ...buttons);
}
