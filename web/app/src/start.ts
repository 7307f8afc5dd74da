import { startQuery } from "@tickhost/sdk";
import { PLACE_PARTS } from "./places";

/** Writes an exported page's start into an address that leads nowhere yet. */
export function takeStart(): void {
  const url = new URL(location.href);
  const query = `${startQuery(PLACE_PARTS)}`;
  if (query === `${url.searchParams}`) return;
  url.search = query;
  history.replaceState(history.state, "", url);
}
