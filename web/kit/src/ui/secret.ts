const STORAGE_KEY = "tickhost.room_secret";

/** What an HTTP header can carry. */
export const SECRET_PATTERN = "[ -~]+";

let secret: string | undefined;

/** The room secret that the user has entered. It lasts for the tab, and is never in an address. */
export function roomSecret(): string | undefined {
  try {
    return secret ?? sessionStorage.getItem(STORAGE_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keepRoomSecret(entered: string | undefined): void {
  secret = entered;
  try {
    if (entered === undefined) sessionStorage.removeItem(STORAGE_KEY);
    else sessionStorage.setItem(STORAGE_KEY, entered);
  } catch {
    // Storage is blocked, so it lasts for this page only.
  }
}
