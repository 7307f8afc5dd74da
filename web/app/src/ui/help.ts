import type { Showing } from "../theatre";
import { button, element } from "./dom";
import "./help.css";

/** A group of controls. */
export interface HelpSection {
  title: string;
  rows: { action: string; keys: string[]; pad?: string }[];
}

/** What the help says. */
export interface Help {
  sections: HelpSection[];
  /** The keys that stay on the screen. */
  reminders: HelpSection["rows"];
}

const caps = (keys: string[]) => keys.map((key) => element("kbd", {}, key));

/**
 * Adds the list of controls, and a reminder of it with the menu's button. Returns a function that
 * shows or hides the list.
 */
export function addHelp(showing: Showing, { sections, reminders }: Help): () => void {
  const { overlay, gameLayer, openMenu } = showing;
  const panel = element("div", { id: "help", className: "panel", hidden: true });
  for (const { title, rows } of sections) {
    panel.append(element("h2", {}, title));
    for (const { action, keys, pad = "" } of rows) {
      panel.append(
        element("span", {}, ...caps(keys)),
        element("span", {}, action),
        element("small", {}, pad),
      );
    }
  }
  const menu = button({ id: "menu-button" }, "Menu", () => {
    // The focus would come back to it with the game, and Enter would open the menu again.
    menu.blur();
    openMenu();
  });
  menu.prepend(...caps(["M"]));
  const hint = element(
    "div",
    { id: "hint", className: "panel" },
    ...reminders.map(({ keys, action }) => element("span", {}, ...caps(keys), action)),
    menu,
  );
  gameLayer.append(hint);
  overlay.append(panel);
  return () => void (panel.hidden = !panel.hidden);
}
