import { vi } from "vitest";
import { type Host, type HostClass, offlineOptions, runHost } from "../src";
import { scriptedClient, WELCOME } from "./fakes";

export const WORLD = { game: "city", level: "main-town", seed: 7 };

/** One end of a channel. As a real one does, it delivers a copy, and later. */
class FakePort extends EventTarget {
  other!: FakePort;
  posted = 0;
  readonly terminate = vi.fn();

  postMessage(message: unknown) {
    this.posted++;
    const event = new MessageEvent("message", { data: structuredClone(message) });
    queueMicrotask(() => this.other.dispatchEvent(event));
  }
}

class FakePage extends EventTarget {
  constructor(public hidden: boolean) {
    super();
  }

  hide(hidden: boolean) {
    this.hidden = hidden;
    this.dispatchEvent(new Event("visibilitychange"));
  }
}

/**
 * A scripted client and a scripted host, with all of offline play between them. The host greets, and
 * then sends a snapshot every 50 ms of its own time.
 */
export function offlineGame({ world = WORLD, hidden = false, loading = Promise.resolve() } = {}) {
  const outbox = ["hello city"];
  const built: unknown[][] = [];
  let snapshotMs = 0;
  const host = {
    receive: vi.fn<Host["receive"]>(),
    update: vi.fn<Host["update"]>((nowMs) => {
      for (; snapshotMs + 50 <= nowMs; snapshotMs += 50) outbox.push("snapshot");
    }),
    // A view into a larger buffer, so that only its own bytes may arrive.
    pollTransmit: () =>
      outbox.length > 0 ? new TextEncoder().encode(`?${outbox.shift()}`).subarray(1) : undefined,
    closed: vi.fn<Host["closed"]>(),
    free: vi.fn<Host["free"]>(),
  };
  function FakeHost(...args: unknown[]) {
    if (args[0] !== "city") throw new Error(`This build lacks ${args[0]}.`);
    built.push(args);
    return host;
  }

  const [worker, scope, page] = [new FakePort(), new FakePort(), new FakePage(hidden)];
  [worker.other, scope.other] = [scope, worker];
  const loaded = loading.then(() => FakeHost as unknown as HostClass);
  runHost(scope as never, loaded, Date.now);
  const script = scriptedClient(offlineOptions(worker as never, world, page, Date.now));
  script.events.push(WELCOME);
  return { ...script, host, built, outbox, worker, scope, page };
}
