import { Http, LobbyError } from "./http.js";
import type { Catalogue } from "./lobby.js";

const POLL_MS = 300;

/** The parts of `window` that {@link watchBuild} uses. */
export interface BuildPage {
  readonly location: Pick<Location, "href" | "reload">;
  fetch: typeof fetch;
}

interface BuildStatus {
  build: number;
  error: string | null;
}

/**
 * Reloads the page whenever a dev server has a new build. `onError` gets the text of a build that
 * failed, or of a level that did not load, and null once that is mended. On any other server it asks once. Returns what stops it.
 */
export function watchBuild(
  onError: (error: string | null) => void,
  page: BuildPage = window,
): () => void {
  const http = new Http(page.location.href, (...args) => page.fetch(...args));
  let last: BuildStatus | undefined;
  let stopped = false;

  const poll = async (): Promise<void> => {
    if (stopped) return;
    const answer = await ask(http);
    if (stopped || (answer === "absent" && !last)) return;
    if (typeof answer === "object") {
      if (last && answer.build !== last.build) return page.location.reload();
      if (answer.error !== (last?.error ?? null)) onError(answer.error);
      last = answer;
    }
    setTimeout(poll, POLL_MS);
  };
  void poll();
  return () => void (stopped = true);
}

async function ask(http: Http): Promise<BuildStatus | "absent" | "failed"> {
  try {
    const { build, error = null } = await http.json<Partial<BuildStatus>>("build.json");
    if (typeof build !== "number") return "absent";
    return { build, error: error ?? (await levelError(http)) };
  } catch (error) {
    // Some file servers answer for a missing file with the page itself, and buckets with a 403.
    return error instanceof LobbyError && [200, 403, 404].includes(error.status)
      ? "absent"
      : "failed";
  }
}

/** The server loads its level and its tuning itself, so the build knows nothing of their faults. */
async function levelError(http: Http): Promise<string | null> {
  const catalogue = await http.json<Catalogue>("games").catch(() => undefined);
  return catalogue?.dev?.error ?? null;
}
