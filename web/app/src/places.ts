/** A room to join. Without an id, it is the server's default room. */
export interface Place {
  room?: string | undefined;
  /** A join token. It is one player's, so an invitation never carries it. */
  token?: string | undefined;
}

/** The page's address for a place. The player's other options stay. */
export function addressOf(place: Place, pageUrl: string): string {
  const url = new URL(pageUrl);
  url.hash = "";
  for (const name of ["room", "token"] as const) {
    const value = place[name];
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url.href;
}

/** The address that brings someone else to a place, with none of this player's options. */
export function invitationTo({ room }: Place, pageUrl: string): string {
  const { origin, pathname } = new URL(pageUrl);
  return addressOf({ room }, origin + pathname);
}
