import type { Client, DebugCommand } from "@tickhost/sdk";
import { button, element, setText } from "./dom";

const COMMANDS: [command: DebugCommand, id: string, label: string][] = [
  ["cut_lane", "cut-lane", "Cut the lane"],
  ["reset_level", "reset-level", "Reset the level"],
];

/** Shows the lane, and why the last data channel was given up. */
export function laneReadout(client: Client): HTMLElement[] {
  const lane = element("b", { id: "lane" }, client.lane);
  const why = element("span", { id: "lane-reason" });
  const show = (reason: string) => {
    setText(lane, client.lane);
    setText(why, reason);
  };
  client.on("lane", ({ reason }) => show(reason));
  client.on("reconnecting", () => show(""));
  client.on("moved", () => show(""));
  return [element("div", { className: "row" }, element("span", {}, "Lane"), lane), why];
}

/** A button for each of the server's debug commands, and then the game's own. */
export function debugButtons(client: Client, own: HTMLElement[]): HTMLElement[] {
  const buttons = COMMANDS.map(([command, id, label]) => {
    const made = button({ id }, label, () => {
      client.debug(command);
      // A button that kept the focus would be pressed again by Enter.
      made.blur();
    });
    return made;
  });
  return [
    element("h2", {}, "Debug"),
    element("div", { className: "commands" }, ...buttons, ...own),
  ];
}
