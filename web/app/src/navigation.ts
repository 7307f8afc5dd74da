import type { Account } from "@tickhost/sdk";
import { addressOf, type Place } from "./places";

/** Each room gets a fresh page: nothing of the last scene stays, and Back and reload work. */
export function goTo(place: Place, account: Account): void {
  const address = addressOf(place, location.href);
  if (address === location.href.split("#")[0]) reload(account);
  else location.assign(address + account.fragment);
}

/** Reloading also picks up the page of a server that has been upgraded. */
export function reload(account: Account): void {
  if (account.fragment) history.replaceState(history.state, "", account.fragment);
  location.reload();
}

/** Carries on as a guest, in the same place. */
export function signOut(account: Account): void {
  account.signOut();
  reload(account);
}
