import type { ClientOptions } from "../client-options.js";
import { HostSocket, type HostWorker } from "./host-socket.js";
import type { World } from "./messages.js";
import { PausableClock } from "./pausable-clock.js";

/** The parts of `document` that tell whether the page is seen. */
export interface Visibility extends Pick<EventTarget, "addEventListener"> {
  readonly hidden: boolean;
}

/**
 * The options, but for `Session`, of one client that plays in a world of its own. The worker must
 * call `runHost`, and ends with the client. While the page is hidden, time stands still for the host
 * and the client alike, so that neither works, queues messages or gives the other up.
 */
export function offlineOptions(
  worker: HostWorker,
  world: World,
  page: Visibility = document,
  nowMs: () => number = () => performance.now(),
): Omit<ClientOptions, "Session"> {
  const clock = new PausableClock(nowMs);
  const openSocket = (): HostSocket => {
    const socket = new HostSocket(worker);
    const follow = () => {
      clock.setPaused(page.hidden);
      socket.tell({ type: "pause", paused: page.hidden });
    };
    socket.tell({ type: "start", world });
    follow();
    page.addEventListener("visibilitychange", follow, { signal: socket.closed });
    return socket;
  };
  return { url: "offline:", lane: "ws", resumeMs: 0, openSocket, nowMs: () => clock.read() };
}
