import { LobbyError, type ServerState } from "@tickhost/sdk";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { monitor, POLL_MS, type Report } from "../src/admin/monitor";
import { standingOf } from "../src/admin/standing";
import { server } from "./admin-fixtures";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("it keeps asking through every failure but a refused secret", async () => {
  const ask = vi
    .fn()
    .mockRejectedValueOnce(new LobbyError(403, "admin_off", ""))
    .mockRejectedValueOnce(new LobbyError(0, "", ""))
    .mockRejectedValueOnce(new LobbyError(403, "origin", ""))
    .mockResolvedValueOnce(server())
    .mockRejectedValue(new LobbyError(401, "unauthorized", ""));
  const kinds: string[] = [];
  void monitor(ask, ({ kind }) => kinds.push(kind), new AbortController().signal);
  await vi.advanceTimersByTimeAsync(20 * POLL_MS);
  expect(kinds).toEqual(["off", "silent", "silent", "live", "locked"]);
});

test("it waits for a slow answer, and drops one that comes after the end", async () => {
  const ask = vi.fn(() => new Promise<ServerState>((answer) => setTimeout(answer, 9000, server())));
  const [hear, polling] = [vi.fn(), new AbortController()];
  void monitor(ask, hear, polling.signal);
  await vi.advanceTimersByTimeAsync(5000);
  polling.abort();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(ask).toHaveBeenCalledOnce();
  expect(hear).not.toHaveBeenCalled();
});

test.each([
  [{}, "Live", /^$/],
  [{ ok: false }, "Stalled", /worker/],
  [{ admission: "room_cap" }, "At a limit", /--max-rooms/],
  [{ draining: true, admission: "draining" }, "Draining", /no new players/],
])("a server with %o is %s", (fields, word, alert) => {
  const standing = standingOf({ kind: "live", state: server(fields) }, undefined);
  expect(standing).toMatchObject({ word, alert: expect.stringMatching(alert) });
});

test("a silence is expected only after a drain", () => {
  const silence: Report = { kind: "silent", reason: "The server did not answer." };
  const after = (draining: boolean) =>
    standingOf(silence, { state: server({ draining }), timeS: 0 }).alert;
  expect(after(true)).toContain("exited");
  expect(after(false)).not.toContain("exited");
});
