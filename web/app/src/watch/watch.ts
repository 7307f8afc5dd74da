import { Devices } from "@tickhost/kit/page";
import { messageOf, type Watchable } from "@tickhost/sdk";
import { GAMES } from "../games";
import type { GameView, RoomDetails } from "../games/game";
import { PlainView } from "../games/plain/view";
import type { Act } from "../play";
import type { Showing } from "../theatre";
import { addHelp, type HelpSection } from "../ui/help";
import { Cameras } from "./cameras";
import { Inspector } from "./inspector";
import { Sidebar } from "./sidebar";

const CAMERA_HELP: HelpSection = {
  title: "Camera",
  rows: [
    { action: "Follow a player, or fly", keys: ["C"], pad: "Y" },
    { action: "Follow the next player", keys: ["F"], pad: "X" },
    { action: "Look (drag), and zoom", keys: ["Mouse"], pad: "Right stick" },
    { action: "Fly, faster with Shift", keys: ["W", "A", "S", "D"], pad: "Left stick" },
    { action: "Fly down and up", keys: ["Q", "E"], pad: "LT, RT" },
  ],
};
const PAGE_ROWS = [
  { action: "Inspector (or click a thing)", keys: ["I"] },
  { action: "Menu", keys: ["M"] },
  { action: "Help", keys: ["H"], pad: "Start" },
];
/** A narrower window has no room for an open panel beside the picture. */
const WIDE_PX = 600;
const REMINDERS = [{ keys: ["C"], action: "Camera" }];

/** What a spectator's page and a replay's add to what they share. */
export interface WatchSettings {
  /** A word for what this is. */
  badge: string;
  help: HelpSection[];
  /** More rows for the help's last section. */
  pageHelp: HelpSection["rows"];
  room?: RoomDetails;
}

export interface Watching extends Act {
  /** `sourceDtS` is the time that passes for the source, if that is not all of it. */
  frame(dtS: number, sourceDtS?: number): ReturnType<Act["frame"]>;
  sidebar: Sidebar;
  inspector: Inspector;
  cameras: Cameras;
}

/** Starts a game's view for someone with no seat, with both cameras and the inspector. */
export function watch(showing: Showing, source: Watchable, settings: WatchSettings): Watching {
  const { stage, overlay, signal } = showing;
  const devices = new Devices(stage.canvas, signal, (x, y) => {
    if (inspector.pickAt(x, y)) sidebar.show(inspector.panel);
  });
  const view = startView(showing, source, devices, settings.room);
  const cameras = new Cameras(source, stage.camera);
  const inspector = new Inspector(source, stage.camera, overlay, (at) => cameras.flyTo(at));
  const sidebar = new Sidebar(overlay, settings.badge, cameras.controls);
  if (view.tab) sidebar.add(view.tab.label, view.tab.panel);
  if (view.tab?.open && innerWidth >= WIDE_PX) sidebar.show(view.tab.panel);
  sidebar.add("Inspector", inspector.panel);
  const page = { title: "Page", rows: [...settings.pageHelp, ...PAGE_ROWS] };
  const sections = [...settings.help, CAMERA_HELP, page];
  addHelp(showing, devices, { sections, reminders: REMINDERS });
  devices.onPress((code) => {
    if (code === "KeyC" || code === "PadY") cameras.toggle();
    if (code === "KeyF" || code === "PadX") cameras.followNext();
    if (code === "KeyI") sidebar.toggle(inspector.panel);
  });

  const frame = (dtS: number, sourceDtS = dtS) => {
    const drawn = source.draw(sourceDtS);
    const look = devices.takeLook(dtS);
    view.frame({ ...drawn, dtS, look, freeCamera: cameras.frame(devices, look, dtS) });
    inspector.frame(drawn.entities, dtS);
    return drawn.entities;
  };
  return { devices, view, frame, sidebar, inspector, cameras };
}

function startView(
  { stage, gameLayer, signal }: Showing,
  source: Watchable,
  devices: Devices,
  room: RoomDetails | undefined,
): GameView {
  let why = `This page cannot draw the game "${source.game}".`;
  try {
    const game = GAMES.get(source.game);
    if (game) return game.start({ source, stage, devices, overlay: gameLayer, signal, room });
  } catch (error) {
    why = `This page cannot draw the level. ${messageOf(error)}`;
    stage.scene.clear();
    stage.fitWindow();
    gameLayer.replaceChildren();
  }
  return new PlainView(source, stage, gameLayer, why);
}
