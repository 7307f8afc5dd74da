import { LobbyError, messageOf, type ServerState } from "@tickhost/sdk";

export const POLL_MS = 1000;

/** What came of asking for the server's state. */
export type Report =
  | { kind: "live"; state: ServerState }
  | { kind: "locked" }
  | { kind: "off" }
  | { kind: "silent"; reason: string };

function reportOf(error: unknown): Report {
  if (error instanceof LobbyError && error.status === 401) return { kind: "locked" };
  if (error instanceof LobbyError && error.code === "admin_off") return { kind: "off" };
  return { kind: "silent", reason: messageOf(error) };
}

/** Asks again and again, one request at a time, until the secret is refused or `signal` aborts. */
export async function monitor(
  ask: () => Promise<ServerState>,
  hear: (report: Report) => void,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return;
  const report = await ask().then((state): Report => ({ kind: "live", state }), reportOf);
  if (signal.aborted) return;
  if (report.kind !== "locked") setTimeout(() => monitor(ask, hear, signal), POLL_MS);
  hear(report);
}
