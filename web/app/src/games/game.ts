import type { Client, GameTypes, Welcome } from "@tickhost/sdk";
import type { Devices } from "../input/devices";
import type { Stage } from "../render/stage";
import type { HelpSection } from "../ui/help";

/** What the page lends to a game. */
export interface GameContext<G extends GameTypes = GameTypes> {
  client: Client<G>;
  welcome: Welcome;
  stage: Stage;
  devices: Devices;
  /** The layer over the picture, for a HUD. */
  overlay: HTMLElement;
}

export interface GameView<G extends GameTypes = GameTypes> {
  /** Arranges the stage and the HUD for one frame. */
  frame(entities: ReadonlyMap<number, G["entity"]>, dtS: number): void;
}

/** A game's part of the page. It draws and reads devices; the rules are in Rust. */
export interface Game {
  help: HelpSection[];
  start(context: GameContext): GameView;
}
