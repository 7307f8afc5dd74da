import type { Devices } from "@tickhost/kit/page";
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
  /** The keys that stay on the screen, beside those of the help and the menu. */
  reminders: HelpSection["rows"];
}

const caps = (keys: string[]) => keys.map((key) => element("kbd", {}, key));

/** The sections with a gamepad's buttons in place of the keys, less what a gamepad cannot do. */
export function forGamepad(sections: HelpSection[]): HelpSection[] {
  return sections
    .map(({ title, rows }) => ({
      title,
      rows: rows.flatMap(({ action, pad }) => (pad ? [{ action, keys: pad.split(", ") }] : [])),
    }))
    .filter(({ rows }) => rows.length > 0);
}

/** Adds the list of controls, which H and a gamepad's Start toggle, and the bar of reminders. */
export function addHelp(showing: Showing, devices: Devices, { sections, reminders }: Help): void {
  const { overlay, gameLayer, openMenu } = showing;
  const panel = element("div", { id: "help", className: "panel", hidden: true });
  const close = () => void (panel.hidden = true);
  const open = (isPad: boolean) => {
    const header = element(
      "header",
      {},
      element("h1", {}, isPad ? "Gamepad" : "Keyboard and mouse"),
      keyButton("help-device", [], isPad ? "Keyboard" : "Gamepad", () => open(!isPad)),
      keyButton("help-close", [devices.usingPad ? "Start" : "H"], "Close", close),
    );
    const lists = (isPad ? forGamepad(sections) : sections).map(listOf);
    panel.replaceChildren(header, element("div", {}, ...lists));
    panel.hidden = false;
  };
  const toggle = () => (panel.hidden ? open(devices.usingPad) : close());
  devices.onPress((code) => {
    if (code === "KeyH" || code === "PadStart") toggle();
    if (code === "Escape") close();
  });

  const hint = element(
    "div",
    { id: "hint", className: "panel" },
    ...reminders.map(({ keys, action }) => element("span", {}, ...caps(keys), action)),
    keyButton("help-button", ["H"], "Help", toggle),
    keyButton("menu-button", ["M"], "Menu", openMenu),
  );
  gameLayer.append(hint);
  overlay.append(panel);
}

function listOf({ title, rows }: HelpSection): HTMLElement {
  const cells = rows.flatMap(({ action, keys }) => [
    element("span", {}, ...caps(keys)),
    element("span", {}, action),
  ]);
  return element("section", {}, element("h2", {}, title), ...cells);
}

function keyButton(id: string, keys: string[], label: string, act: () => void): HTMLElement {
  const made = button({ id }, label, () => {
    // With the focus, Enter would press it again.
    made.blur();
    act();
  });
  made.prepend(...caps(keys));
  return made;
}
