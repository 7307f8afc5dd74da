const KEY = "tickhost.run_seat";

type Store = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** Keeps a run's resume token for the tab's next page. A seat that is quit is gone for good. */
export function keepSeat(url: string, token: string | undefined, store?: Store): void {
  try {
    if (token) (store ?? sessionStorage).setItem(`${KEY} ${url}`, token);
  } catch {
    // Storage is blocked. A player with an account still gets the seat by that.
  }
}

/** Gives the token once, so that a copy of a tab that is playing does not take its seat. */
export function takeKeptSeat(url: string, store?: Store): string | undefined {
  try {
    const token = (store ??= sessionStorage).getItem(`${KEY} ${url}`);
    store.removeItem(`${KEY} ${url}`);
    return token ?? undefined;
  } catch {
    return undefined;
  }
}
