import type { Account, Catalogue, Lobby } from "@tickhost/sdk";
import type { Place } from "../places";

/** What the menu's parts work with. */
export interface Services {
  lobby: Lobby;
  catalogue: Catalogue;
  account: Account;
  /** Where the page is. Its room and token open that room's recordings. */
  place: Place;
  /** Plays a recording from disk, in place of whatever the page shows. */
  openFile(file: File): void;
  /** This build's version of a game. */
  simVersion(game: string): string;
}
