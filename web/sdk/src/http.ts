const ANSWER_MS = 30_000;
export const NOT_TICKHOST = "That is not a tickhost server.";

/** A request that failed. Its message is for the player. */
export class LobbyError extends Error {
  constructor(
    /** The HTTP status, or 0 if no answer came. */
    readonly status: number,
    /** The server's name for the error, or empty. */
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** Whether the server runs another version, so that the page must be reloaded. */
  get stale(): boolean {
    return this.code === "stale";
  }
}

/** Requests to one server. Each rejects with a {@link LobbyError}. */
export class Http {
  constructor(
    private readonly url: string,
    private readonly request: typeof fetch = (...args) => fetch(...args),
  ) {}

  address(path: string): string {
    return new URL(path, this.url).href;
  }

  async json<T>(path: string, init: RequestInit = {}, limitMs?: number): Promise<T> {
    const body = objectIn(await this.text(path, { cache: "no-store", ...init }, limitMs));
    if (!body) throw new LobbyError(200, "", NOT_TICKHOST);
    return body as T;
  }

  text(path: string, init: RequestInit, limitMs?: number): Promise<string> {
    return this.read(path, init, (response) => response.text(), limitMs);
  }

  /** `take` reads the body of an answer that is no error. */
  async read<T>(
    path: string,
    init: RequestInit,
    take: (response: Response) => Promise<T>,
    limitMs = ANSWER_MS,
  ): Promise<T> {
    let response: Response;
    let text: string;
    try {
      const signal = AbortSignal.timeout(limitMs);
      response = await this.request(this.address(path), { ...init, signal });
      if (response.ok) return await take(response);
      text = await response.text();
    } catch {
      throw new LobbyError(0, "", "The server did not answer.");
    }
    // A proxy's errors are not JSON.
    const { error = "", message = `The server answered ${response.status}.` } =
      objectIn(text) ?? {};
    throw new LobbyError(response.status, String(error), String(message));
  }
}

function objectIn(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return value instanceof Object ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
