import type { Events, Lane } from "./events.js";
import { RtcLane } from "./rtc-lane.js";
import type { RunningClock } from "./running-clock.js";
import { type ClientSignal, parseSignal } from "./signals.js";

/** A seated player gets many snapshots a second. */
const SILENCE_MS = 5000;
/** A room may have to open first. */
const FIRST_SILENCE_MS = 30_000;

/** The parts of a `WebSocket` that a client uses. */
export interface Socket extends Pick<WebSocket, "binaryType" | "readyState" | "OPEN"> {
  addEventListener: WebSocket["addEventListener"];
  send(frame: string | Uint8Array<ArrayBuffer>): void;
  close(code: number): void;
}

export interface ConnectionOwner {
  receive(bytes: Uint8Array): void;
  report(event: Events["lane" | "notice"]): void;
  /** The socket has closed. The reason may be empty. */
  ended(code: number, reason: string): void;
}

/** One WebSocket, and the data channel that is negotiated over it. */
export class Connection {
  private readonly listening = new AbortController();
  private rtc: RtcLane | undefined;
  private heardMs: number;

  constructor(
    private readonly socket: Socket,
    private readonly clock: RunningClock,
    private readonly owner: ConnectionOwner,
  ) {
    const options = { signal: this.listening.signal };
    this.heardMs = clock.read();
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => this.read(data), options);
    socket.addEventListener("close", ({ code, reason }) => owner.ended(code, reason), options);
  }

  get lane(): Lane {
    return this.rtc?.open ? "rtc" : "ws";
  }

  /** Whether the page has run for too long since a message came on either lane. */
  isSilent(welcomed: boolean): boolean {
    return this.clock.read() - this.heardMs >= (welcomed ? SILENCE_MS : FIRST_SILENCE_MS);
  }

  /** Counts silence from now. */
  expectMessages(): void {
    this.heardMs = this.clock.read();
  }

  /** Asks for a data channel from the next poll on. The server allows it after the welcome. */
  useRtc(openPeer: () => RTCPeerConnection): void {
    this.rtc ??= new RtcLane(openPeer, this.clock, {
      signal: (signal) => this.signal(signal),
      receive: (bytes) => this.receive(bytes),
      changed: (reason) => this.owner.report({ type: "lane", lane: this.lane, reason }),
    });
  }

  poll(): void {
    this.rtc?.poll();
  }

  send(bytes: Uint8Array<ArrayBuffer>, unreliable: boolean): void {
    if (!unreliable || !this.rtc?.send(bytes)) this.write(bytes);
  }

  signal(signal: ClientSignal): void {
    this.write(JSON.stringify(signal));
  }

  /** Ends both lanes. The owner hears nothing more. */
  close(code: number): void {
    this.listening.abort();
    this.socket.close(code);
    this.rtc?.close();
    this.rtc = undefined;
  }

  private write(frame: string | Uint8Array<ArrayBuffer>): void {
    if (this.socket.readyState === this.socket.OPEN) this.socket.send(frame);
  }

  private read(frame: unknown): void {
    if (frame instanceof ArrayBuffer) return this.receive(new Uint8Array(frame));
    const signal = parseSignal(String(frame));
    if (signal?.type === "rtc") this.rtc?.answer(signal.sdp);
    if (signal?.type === "ws") this.rtc?.refuse(signal.reason);
    if (signal?.type === "notice") this.owner.report(signal);
  }

  private receive(bytes: Uint8Array): void {
    this.expectMessages();
    this.owner.receive(bytes);
  }
}
