import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { CloseCode } from "../src";
import { offlineGame, WORLD } from "./fake-host";
import { freeze } from "./fakes";

const HOUR_MS = 3_600_000;
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const fault = (reason: string) => [{ type: "closed", code: CloseCode.clientFault, reason }];

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function seated() {
  const game = offlineGame();
  await pass(100);
  return game;
}

test("the host builds the world, and talks to the client with no data channel", async () => {
  const { client, host, built, received, transmits, peers } = await seated();
  expect(built).toEqual([["city", "main-town", 7, expect.any(Number)]]);
  expect(received).toEqual(["hello city", "snapshot", "snapshot"]);
  expect(client.seat).toBe(2);

  transmits.push(Uint8Array.of(1, 5), Uint8Array.of(2));
  client.debug("reset_level");
  await pass(10);
  expect(host.receive.mock.calls.map(([, bytes]) => [...bytes])).toEqual([[1, 5], [2]]);
  expect(peers).toEqual([]);
});

test("each game has a secret of its own, which a number holds exactly", async () => {
  const secrets = [await seated(), await seated()].map(({ built }) => built[0]![3]);
  expect(secrets.map(Number.isSafeInteger)).toEqual([true, true]);
  expect(secrets[0]).not.toBe(secrets[1]);
});

test("the host waits for its bindings", async () => {
  const loading = new Promise<void>((resolve) => setTimeout(resolve, 8000));
  const { client, built } = offlineGame({ loading });
  await pass(7000);
  expect(built).toEqual([]);
  await pass(1100);
  expect(client.seat).toBe(2);
});

test("a hidden page stands still on both sides, and goes on in its seat", async () => {
  const { host, session, page, scope, closes } = await seated();
  const times = () => [host.update.mock.lastCall![0], session.update.mock.lastCall![0]];
  const [before, posted, updates] = [times(), scope.posted, host.update.mock.calls.length];
  page.hide(true);
  await pass(20_000);
  freeze(HOUR_MS);
  expect([scope.posted, host.update.mock.calls.length]).toEqual([posted, updates]);

  page.hide(false);
  await pass(100);
  expect(times()).toEqual(before.map((ms) => ms + 100));
  expect(scope.posted).toBe(posted + 2);
  expect(closes).toEqual([]);
});

test("a game that opens in a hidden page starts when it is seen", async () => {
  const { client, host, page } = offlineGame({ hidden: true });
  await pass(40_000);
  expect(host.update).not.toHaveBeenCalled();
  page.hide(false);
  await pass(100);
  expect(client.seat).toBe(2);
});

test("a machine's sleep is no silence to the host", async () => {
  const { host, closes } = await seated();
  freeze(HOUR_MS);
  await pass(100);
  expect(host.update.mock.lastCall![0]).toBeLessThan(1000);
  expect(closes).toEqual([]);
});

test("a panic ends the game with its message, and the host is touched no more", async () => {
  const { host, worker, closes } = await seated();
  host.update.mockClear().mockImplementation(() => {
    throw new Error("The game panicked.");
  });
  await pass(100);
  expect(closes).toEqual(fault("The game panicked."));
  expect(host.update).toHaveBeenCalledOnce();
  expect(host.free).not.toHaveBeenCalled();
  expect(worker.terminate).toHaveBeenCalledOnce();
});

test("a world that cannot be built says why", async () => {
  const { closes } = offlineGame({ world: { ...WORLD, game: "chess" } });
  await pass(10);
  expect(closes).toEqual(fault("This build lacks chess."));
});

test("bindings or a script that do not load say so", async () => {
  const unbound = offlineGame({ loading: Promise.reject(new Error("No WASM.")) });
  const unscripted = offlineGame();
  unscripted.worker.dispatchEvent(new Event("error"));
  await pass(10);
  expect(unbound.closes).toEqual(fault("No WASM."));
  expect(unscripted.closes).toEqual(fault("The script that hosts the game did not load."));
});

test("the host's last words arrive before its close, and the client does not resume", async () => {
  const { host, outbox, received, closes } = await seated();
  outbox.push("farewell");
  host.closed.mockReturnValue('{"code":4408,"reason":"too quiet"}');
  await pass(100);
  expect(received.at(-1)).toBe("farewell");
  expect(closes).toEqual([{ type: "closed", code: CloseCode.timedOut, reason: "too quiet" }]);
  expect(host.free).toHaveBeenCalledOnce();
});

test("leaving ends the worker, which is told nothing more", async () => {
  const { client, worker, page } = await seated();
  client.close();
  const { posted } = worker;
  page.hide(true);
  expect(worker.terminate).toHaveBeenCalledOnce();
  expect(worker.posted).toBe(posted);
});
