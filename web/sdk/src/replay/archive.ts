import { Http } from "../http.js";
import type { Recording, Summary } from "./recording.js";

const DOWNLOAD_MS = 3_600_000;

/** What opens recordings that are not public. */
export interface Pass {
  /** A private room's id. */
  room?: string | undefined;
  /** A join token. */
  token?: string | undefined;
  /** The room secret. It is sent in a header, never in an address. */
  secret?: string | undefined;
}

/** A server's recordings. Each request rejects with a `LobbyError`. */
export class Archive {
  private readonly http: Http;
  private readonly init: RequestInit;

  /** `url` is as for a `Lobby`. */
  constructor(
    url: string,
    private readonly pass: Pass = {},
    request?: typeof fetch,
  ) {
    this.http = new Http(url, request);
    const headers = pass.secret ? { authorization: `Bearer ${pass.secret}` } : undefined;
    this.init = { cache: "no-store", headers };
  }

  /** One page, newest first. `before` is the last id of the page before. */
  list(before?: string): Promise<{ replays: Summary[]; more: boolean }> {
    return this.http.json(this.path([], { before }), this.init);
  }

  open(id: string): Recording {
    const { http, init } = this;
    return {
      manifest: () => http.text(this.path([id]), init),
      summary: () => http.json(this.path([id, "summary"]), init),
      timeline: (after) =>
        http.json(this.path([id, "timeline"], { after: after?.toString() }), init),
      segment: async (tick) => {
        const path = this.path([id, "view"], { tick: `${tick}` });
        return new Uint8Array(await http.read(path, init, (answer) => answer.arrayBuffer()));
      },
    };
  }

  /** The address of the whole file. A file that only the secret opens takes {@link file}. */
  fileUrl(id: string): string {
    return this.http.address(this.path([id, "file"]));
  }

  file(id: string): Promise<Blob> {
    return this.http.read(this.fileUrl(id), this.init, (answer) => answer.blob(), DOWNLOAD_MS);
  }

  private path(parts: string[], extra: Record<string, string | undefined> = {}): string {
    const { room, token } = this.pass;
    const query = new URLSearchParams();
    for (const [name, value] of Object.entries({ ...extra, room, token })) {
      if (value !== undefined) query.set(name, value);
    }
    return ["replays", ...parts.map(encodeURIComponent)].join("/") + `?${query}`.replace(/\?$/, "");
  }
}
