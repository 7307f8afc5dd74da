import { button, element } from "../../../ui/dom";
import { MOST_STARS } from "../hud/record";
import shapes from "../shapes.json";
import type { ChaserProfile, CityCommand, CityDebug, Vehicle } from "../types";
import "./debug.css";

const PROFILES: ChaserProfile[] = ["easy", "normal", "hard"];
const CLASSES = Object.keys(shapes).filter((name) => name !== "trailer") as Vehicle["class"][];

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
  const options = CLASSES.map((value) => element("option", { value }, value.replaceAll("_", " ")));
  const classes = element("select", { id: "vehicle-class", ariaLabel: "Class" }, ...options);
  const switcher = button({ id: "switch-class" }, "Switch", () => {
    send({ debug: { class: classes.value as Vehicle["class"] } });
    switcher.blur();
  });
  return [
    row("Chaser behind me", chasers("foot-chaser", false)),
    row("Chaser in a car", chasers("car-chaser", true)),
    row("Set my stars", stars),
    row("My vehicle", [classes, switcher]),
    command("clear-chasers", "Clear", "clear"),
  ];
}

function row(label: string, buttons: HTMLElement[]): HTMLElement {
  const group = { className: "debug-row", role: "group", ariaLabel: label };
  return element("div", group, element("span", {}, label), ...buttons);
}
