import { Devices } from "@tickhost/kit/page";
import { SOCIAL_HELP } from "@tickhost/kit/social";
import type { Entity, Source } from "@tickhost/sdk";
import type { Game, GameView, RoomDetails } from "./games/game";
import type { Showing } from "./theatre";
import { addHelp, type HelpSection } from "./ui/help";

/** A source on the stage. */
export interface Act {
  devices: Devices;
  view: GameView;
  /** Arranges one frame, and gives its entities. */
  frame(dtS: number): ReadonlyMap<number, Entity>;
}

const CAPTURE = { action: "Capture or free the mouse", keys: ["Click", "Esc"] };
const viewHelp = ({ keepsPointer }: Game): HelpSection => ({
  title: "View",
  rows: [
    { action: "Look around", keys: ["Drag"], pad: "Right stick" },
    { action: "Zoom", keys: ["Wheel"] },
    ...(keepsPointer ? [] : [CAPTURE]),
    { action: "Menu", keys: ["M"] },
    { action: "Network", keys: ["N"], pad: "Back" },
    { action: "Help", keys: ["H"], pad: "Start" },
  ],
});
const REMINDERS = [
  { keys: ["W", "A", "S", "D"], action: "Move" },
  { keys: ["N"], action: "Network" },
];

/** Starts a game's view for a seated player. */
export function play(
  showing: Showing,
  source: Source,
  game: Game,
  room: RoomDetails,
  social: boolean,
): Act {
  const { stage, gameLayer, signal } = showing;
  const click = (x: number, y: number) => view.click?.(x, y);
  const devices = new Devices(stage.canvas, signal, game.keepsPointer ? click : undefined);
  const view = game.start({ source, stage, devices, overlay: gameLayer, signal, room });
  const talk = social ? [{ title: "Chat and votes", rows: SOCIAL_HELP.player }] : [];
  const help = { sections: [...game.help, ...talk, viewHelp(game)], reminders: REMINDERS };
  addHelp(showing, devices, help);
  return {
    devices,
    view,
    frame(dtS) {
      const frame = source.draw(dtS);
      view.frame({ ...frame, dtS, look: devices.takeLook(dtS), freeCamera: undefined });
      return frame.entities;
    },
  };
}
