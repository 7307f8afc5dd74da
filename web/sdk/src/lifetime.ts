import type { ClientSettings } from "./client-options.js";
import type { Session } from "./session.js";

/** With a `resume` token, the session takes its old seat back. */
export function openSession(settings: ClientSettings, game: string, resume?: string): Session {
  const { nowMs, token, spectate } = settings;
  // The resume token is proof enough, and the account's token may have expired in play.
  return new settings.Session(game, nowMs(), resume ? undefined : token, resume, spectate);
}

/** Frees a session, if it can be freed. */
export function release(session: Session): void {
  try {
    session.free();
  } catch {
    // A session that panicked is still borrowed, and refuses to be freed.
  }
}
