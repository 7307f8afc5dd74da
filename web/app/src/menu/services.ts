import type { Account, BundledGame, Catalogue, Lobby } from "@tickhost/sdk";
import type { Place } from "../places";

/** What the menu's parts work with, even with no server. */
export interface Basics {
  account: Account;
  /** Where the page is. Its room and token open that room's recordings. */
  place: Place;
  /** The games that the page can both host and draw. */
  bundled: readonly BundledGame[];
  /** Plays a recording from disk, in place of whatever the page shows. */
  openFile(file: File): void;
}

/** What they work with when a server has answered. */
export interface Services extends Basics {
  lobby: Lobby;
  catalogue: Catalogue;
  /** This build's version of a game. */
  simVersion(game: string): string;
}

export function hasServer(services: Basics): services is Services {
  return "catalogue" in services;
}
