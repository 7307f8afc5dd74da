const STORAGE_KEY = "tickhost.access_token";

/** The parts of `window` that an {@link Account} uses. */
export interface Tab {
  readonly location: Pick<Location, "hash" | "pathname" | "search">;
  readonly history: Pick<History, "replaceState" | "state">;
  readonly sessionStorage: Pick<Storage, "getItem" | "setItem" | "removeItem">;
}

/** Whether a URL fragment is an identity provider's answer to a sign-in. */
export function isSignInFragment(fragment: string): boolean {
  const fields = new URLSearchParams(fragment.slice(1));
  return fields.has("access_token") || fields.has("error");
}

/**
 * A tab's account. It takes the JWT from `#access_token=`, clears the fragment, which may also hold
 * a refresh token, and keeps the JWT until the tab closes. Only the server judges it.
 */
export class Account {
  /** Whether the fragment told of a sign-in that gave no token. */
  readonly failed: boolean = false;
  private jwt: string | undefined;

  constructor(private readonly tab: Tab = window) {
    const { hash, pathname, search } = tab.location;
    if (!isSignInFragment(hash)) {
      this.jwt = this.stored();
      return;
    }
    tab.history.replaceState(tab.history.state, "", pathname + search);
    this.keep(new URLSearchParams(hash.slice(1)).get("access_token") || undefined);
    this.failed = this.jwt === undefined;
  }

  /** For the client's `token` option. A guest has none. */
  get token(): string | undefined {
    return this.jwt;
  }

  /** The fragment that keeps the account across a navigation. It is empty where storage works. */
  get fragment(): string {
    const carried = this.jwt !== undefined && this.jwt !== this.stored();
    return carried ? `#${new URLSearchParams({ access_token: this.jwt ?? "" })}` : "";
  }

  signOut(): void {
    this.keep(undefined);
  }

  private keep(jwt: string | undefined): void {
    this.jwt = jwt;
    try {
      if (jwt === undefined) this.tab.sessionStorage.removeItem(STORAGE_KEY);
      else this.tab.sessionStorage.setItem(STORAGE_KEY, jwt);
    } catch {
      // Storage is blocked, and `fragment` stands in for it.
    }
  }

  private stored(): string | undefined {
    try {
      return this.tab.sessionStorage.getItem(STORAGE_KEY) ?? undefined;
    } catch {
      return undefined;
    }
  }
}
