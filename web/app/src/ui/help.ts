import { button, element } from "./dom";
import "./help.css";

/** A group of controls. */
export interface HelpSection {
  title: string;
  rows: { action: string; keys: string[]; pad?: string }[];
}

const PAGE_HELP: HelpSection = {
  title: "View",
  rows: [
    { action: "Look (drag, or click to capture)", keys: ["Mouse"], pad: "Right stick" },
    { action: "Zoom", keys: ["Wheel"] },
    { action: "Free the mouse", keys: ["Esc"] },
    { action: "Menu", keys: ["M"] },
    { action: "Network", keys: ["N"], pad: "Back" },
    { action: "Help", keys: ["H"], pad: "Start" },
  ],
};

const caps = (keys: string[]) => keys.map((key) => element("kbd", {}, key));

/**
 * Adds the list of controls, and a reminder of it with the menu's button. Returns a function that
 * shows or hides the list.
 */
export function addHelp(
  overlay: HTMLElement,
  sections: HelpSection[],
  openMenu: () => void,
): () => void {
  const panel = element("div", { id: "help", className: "panel", hidden: true });
  for (const { title, rows } of [...sections, PAGE_HELP]) {
    panel.append(element("h2", {}, title));
    for (const { action, keys, pad = "" } of rows) {
      panel.append(
        element("span", {}, ...caps(keys)),
        element("span", {}, action),
        element("small", {}, pad),
      );
    }
  }
  const reminders = [
    { keys: ["W", "A", "S", "D"], action: "Move" },
    { keys: ["H"], action: "Help" },
    { keys: ["N"], action: "Network" },
  ];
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
  overlay.append(hint, panel);
  return () => void (panel.hidden = !panel.hidden);
}
