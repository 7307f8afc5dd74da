import type { Entity, Source } from "@tickhost/sdk";
import type { Game } from "./games/game";
import { Devices } from "./input/devices";
import type { Showing } from "./theatre";
import { addHelp, type HelpSection } from "./ui/help";

/** A source on the stage. */
export interface Act {
  devices: Devices;
  /** Arranges one frame, and gives its entities. */
  frame(dtS: number): ReadonlyMap<number, Entity>;
}

const VIEW_HELP: HelpSection = {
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
const REMINDERS = [
  { keys: ["W", "A", "S", "D"], action: "Move" },
  { keys: ["H"], action: "Help" },
  { keys: ["N"], action: "Network" },
];

/** Starts a game's view for a seated player. */
export function play(showing: Showing, source: Source, game: Game): Act {
  const { stage, gameLayer, signal } = showing;
  const devices = new Devices(stage.canvas, signal);
  const view = game.start({ source, stage, devices, overlay: gameLayer });
  const help = { sections: [...game.help, VIEW_HELP], reminders: REMINDERS };
  const toggleHelp = addHelp(showing, help);
  devices.onPress((code) => (code === "KeyH" || code === "PadStart") && toggleHelp());
  return {
    devices,
    frame(dtS) {
      const frame = source.draw(dtS);
      view.frame({ ...frame, dtS, look: devices.takeLook(dtS), freeCamera: undefined });
      return frame.entities;
    },
  };
}
