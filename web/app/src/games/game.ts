import type { Devices, Look, Stage } from "@tickhost/kit/page";
import type { Frame, GameTypes, Source } from "@tickhost/sdk";
import type { Vector3 } from "three";
import type { HelpSection } from "../ui/help";

/** The live room that a view shows. */
export interface RoomDetails {
  /** A private room's, as people read it. */
  code: string | undefined;
  /** The address that brings others here, if they may come. */
  invitation: string | undefined;
  /** The address of the room's newest recording. A server that records nothing has no such thing. */
  findRecording: (() => Promise<string | undefined>) | undefined;
  /** What the last view kept, if the level has just changed or been reloaded. */
  keepsake: unknown;
}

/** What the page lends to a game. */
export interface GameContext<G extends GameTypes = GameTypes> {
  /** A seat, a spectator's place or a replay. */
  source: Source<G>;
  stage: Stage;
  devices: Devices;
  /** The layer over the picture, for a HUD. */
  overlay: HTMLElement;
  /** Aborts when the view ends, as it does with its level. */
  signal: AbortSignal;
  /** A replay has none. */
  room?: RoomDetails | undefined;
}

export interface ViewFrame<G extends GameTypes = GameTypes> extends Frame<G> {
  /** The real time since the last frame, for the camera and the HUD. */
  dtS: number;
  /** How the user has asked the camera to move. */
  look: Look;
  /** While there is one, the page has placed the camera, and the view must leave it alone. */
  freeCamera: { position: Vector3; yaw: number } | undefined;
}

export interface GameView<G extends GameTypes = GameTypes> {
  /** Arranges the stage and the HUD for one frame. */
  frame(frame: ViewFrame<G>): void;
  /** For the sidebar of a replay or of a spectator. The panel needs an id. */
  readonly tab?: { label: string; panel: HTMLElement; open: boolean } | undefined;
  /** Takes a player's click on the picture, in a game that `keepsPointer`. */
  click?(x: number, y: number): void;
  /** What the next view should know, when the level changes or is reloaded. */
  keepsake?(): unknown;
}

/** A game's part of the page. It draws and reads devices; the rules are in Rust. */
export interface Game {
  /** One sentence for the menu. */
  summary?: string;
  /** The controls of a seated player. */
  help: HelpSection[];
  /** A timeline's line for an event, which may be an older release's. The default is its name. */
  describe?(event: unknown): string | undefined;
  /** The names of events that are too many for a timeline. */
  quiet?: readonly string[];
  /** The name of a run's mission, if the room's `scene` has one. */
  missionName?(scene: unknown, id: string): string | undefined;
  /** Its own buttons among the debug commands, which `send` the game's commands. */
  debugControls?(send: (command: unknown) => void): HTMLElement[];
  /** Whether a click leaves the mouse free, for a HUD that needs it. */
  keepsPointer?: boolean;
  /** Throws if it cannot read the level. A watcher then gets the plain view. */
  start(context: GameContext): GameView;
}
