import { CloseCode } from "../close-codes.js";
import { messageOf } from "../errors.js";
import { RunningClock } from "../running-clock.js";
import type { Host, HostClass } from "./bindings.js";
import type { FromWorker, Port, ToWorker, World } from "./messages.js";
import { PausableClock } from "./pausable-clock.js";

/** A quarter of a 60 Hz tick, and the shortest interval that browsers keep. */
const UPDATE_INTERVAL_MS = 4;

/**
 * The worker's side of offline play. Call it as the worker starts, with the worker's `self`, and the
 * `Host` class as it will be once the bindings are initialised.
 */
export function runHost(
  port: Port<ToWorker, FromWorker>,
  loading: Promise<HostClass>,
  nowMs: () => number = () => performance.now(),
): void {
  const loop = new HostLoop((message) => port.postMessage(message), nowMs);
  const loaded = loading.catch((error: unknown) => loop.fail(error));
  // What comes while the bindings load waits for them, in order.
  port.addEventListener("message", async ({ data }) => {
    const Host = await loaded;
    if (Host) loop.take(data, Host);
  });
}

/** Runs one host from a timer, and carries its messages. */
class HostLoop {
  private readonly time: PausableClock;
  /** To the host, a machine that slept is no client that fell silent. */
  private readonly clock: RunningClock;
  private host: Host | undefined;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly tell: (message: FromWorker) => void,
    nowMs: () => number,
  ) {
    this.time = new PausableClock(nowMs);
    this.clock = new RunningClock(() => this.time.read());
  }

  take(message: ToWorker, Host: HostClass): void {
    if (message.type === "start") this.start(message.world, Host);
    else if (message.type === "pause") this.setPaused(message.paused);
    else this.use((host) => host.receive(this.clock.read(), message.bytes));
  }

  /** After a panic a host cannot be trusted, and refuses to be freed. */
  fail(error: unknown): void {
    this.end(CloseCode.clientFault, messageOf(error));
  }

  private start({ game, level, seed }: World, Host: HostClass): void {
    try {
      this.host = new Host(game, level, seed, randomSecret());
    } catch (error) {
      return this.fail(error);
    }
    this.setPaused(false);
  }

  private setPaused(paused: boolean): void {
    this.time.setPaused(paused);
    clearInterval(this.timer);
    if (paused || !this.host) return;
    const update = () => this.use((host) => host.update(this.clock.read()));
    this.timer = setInterval(update, UPDATE_INTERVAL_MS);
  }

  /** Does something with the host, and passes on all that it then has to say. */
  private use(action: (host: Host) => void): void {
    const { host } = this;
    if (!host) return;
    try {
      action(host);
      for (let bytes; (bytes = host.pollTransmit());) this.tell({ type: "message", bytes });
      const closed = host.closed();
      if (closed === undefined) return;
      const { code, reason } = JSON.parse(closed) as { code: number; reason: string };
      host.free();
      this.end(code, reason);
    } catch (error) {
      this.fail(error);
    }
  }

  private end(code: number, reason: string): void {
    clearInterval(this.timer);
    this.host = undefined;
    this.tell({ type: "closed", code, reason });
  }
}

/** 53 random bits, which is all that a number holds. */
function randomSecret(): number {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 11) * 2 ** 32 + low;
}
