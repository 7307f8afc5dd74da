import type { Account, Catalogue, Lobby } from "@tickhost/sdk";

/** What the menu's parts work with. */
export interface Services {
  lobby: Lobby;
  catalogue: Catalogue;
  account: Account;
  /** This build's version of a game. */
  simVersion(game: string): string;
}
