import { Http, LobbyError } from "./http.js";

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
 * failed, and null once that is mended. On any other server it asks once. Returns what stops it.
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
    return typeof build === "number" ? { build, error } : "absent";
  } catch (error) {
    // Some file servers answer for a missing file with the page itself, and buckets with a 403.
    return error instanceof LobbyError && [200, 403, 404].includes(error.status)
      ? "absent"
      : "failed";
  }
}
