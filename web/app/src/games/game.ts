import type { Frame, GameTypes, Source } from "@tickhost/sdk";
import type { Vector3 } from "three";
import type { Devices } from "../input/devices";
import type { Look } from "../input/mouse";
import type { Stage } from "../render/stage";
import type { HelpSection } from "../ui/help";

/** What the page lends to a game. */
export interface GameContext<G extends GameTypes = GameTypes> {
  /** A seat, a spectator's place or a replay. */
  source: Source<G>;
  stage: Stage;
  devices: Devices;
  /** The layer over the picture, for a HUD. */
  overlay: HTMLElement;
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
}

/** A game's part of the page. It draws and reads devices; the rules are in Rust. */
export interface Game {
  /** The controls of a seated player. */
  help: HelpSection[];
  /** A timeline's line for an event, which may be an older release's. The default is its name. */
  describe?(event: unknown): string | undefined;
  /** Throws if it cannot read the level. A watcher then gets the plain view. */
  start(context: GameContext): GameView;
}
