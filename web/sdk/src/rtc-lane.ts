import type { RunningClock } from "./running-clock.js";
import type { ClientSignal } from "./signals.js";

const HANDSHAKE_MS = 8000;
const SILENCE_MS = 1500;
/** A longer message would be split, and lost with any of its parts. */
const MAX_MESSAGE_BYTES = 1100;
const MAX_BUFFERED_BYTES = 8192;
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 120_000;
/** A channel that lasted this long was sound, and its end starts the backoff afresh. */
const SOUND_MS = 30_000;

export interface LaneOwner {
  signal(signal: ClientSignal): void;
  receive(bytes: Uint8Array): void;
  /** The channel has opened, or has been given up for a reason. */
  changed(reason: string): void;
}

interface Attempt {
  peer: RTCPeerConnection;
  channel: RTCDataChannel;
  listening: AbortController;
  offered: boolean;
  openedMs?: number;
  deadlineMs: number;
}

/** Keeps an unordered, unreliable data channel beside a WebSocket, whenever one can be had. */
export class RtcLane {
  private attempt: Attempt | undefined;
  private nextAttemptMs = 0;
  private retryMs = FIRST_RETRY_MS;

  constructor(
    private readonly openPeer: () => RTCPeerConnection,
    private readonly clock: RunningClock,
    private readonly owner: LaneOwner,
  ) {}

  get open(): boolean {
    return this.attempt?.openedMs !== undefined;
  }

  /** Starts a handshake, or gives a channel up, when the time has come. */
  poll(): void {
    const nowMs = this.clock.read();
    if (!this.attempt) {
      if (nowMs >= this.nextAttemptMs) this.start();
    } else if (nowMs >= this.attempt.deadlineMs) {
      this.fail(this.open ? "the data channel went silent" : "the handshake timed out");
    }
  }

  /** Says whether the channel took the message. If not, it is for the WebSocket. */
  send(bytes: Uint8Array<ArrayBuffer>): boolean {
    const channel = this.attempt?.channel;
    if (channel?.readyState !== "open") return false;
    if (bytes.length > MAX_MESSAGE_BYTES || channel.bufferedAmount > MAX_BUFFERED_BYTES)
      return false;
    try {
      channel.send(bytes);
      return true;
    } catch (error) {
      this.fail(String(error));
      return false;
    }
  }

  /** Takes the server's answer to the offer. */
  answer(sdp: string): void {
    const { attempt } = this;
    attempt?.peer.setRemoteDescription({ type: "answer", sdp }).catch(this.failureOf(attempt));
  }

  /** The server has refused the offer, or gone back to the WebSocket. */
  refuse(reason: string): void {
    if (this.attempt) this.retreat(reason);
  }

  close(): void {
    this.attempt?.listening.abort();
    this.attempt?.peer.close();
    this.attempt = undefined;
  }

  private start(): void {
    let peer: RTCPeerConnection | undefined;
    try {
      peer = this.openPeer();
      const channel = peer.createDataChannel("tickhost", { ordered: false, maxRetransmits: 0 });
      const deadlineMs = this.clock.read() + HANDSHAKE_MS;
      const listening = new AbortController();
      this.attempt = { peer, channel, listening, offered: false, deadlineMs };
    } catch {
      peer?.close();
      this.nextAttemptMs = Infinity;
      return this.owner.changed("this browser has no WebRTC");
    }
    this.listen(this.attempt);
    this.offer(this.attempt).catch(this.failureOf(this.attempt));
  }

  private listen(attempt: Attempt): void {
    const { channel, listening } = attempt;
    const options = { signal: listening.signal };
    const alive = () => {
      const nowMs = this.clock.read();
      attempt.deadlineMs = nowMs + SILENCE_MS;
      if (attempt.openedMs !== undefined) return;
      attempt.openedMs = nowMs;
      this.owner.changed("");
    };
    const receive = ({ data }: MessageEvent) => {
      alive();
      if (data instanceof ArrayBuffer) this.owner.receive(new Uint8Array(data));
    };
    channel.binaryType = "arraybuffer";
    channel.addEventListener("open", alive, options);
    channel.addEventListener("message", receive, options);
    channel.addEventListener("close", () => this.fail("the data channel closed"), options);
  }

  /**
   * The offer goes without candidates. The server is ICE-lite, and learns the address from the
   * browser's first check, so there is no wait for gathering and no local address is given away.
   */
  private async offer(attempt: Attempt): Promise<void> {
    const offer = await attempt.peer.createOffer();
    await attempt.peer.setLocalDescription(offer);
    if (this.attempt !== attempt) return;
    attempt.offered = true;
    this.owner.signal({ type: "rtc", sdp: offer.sdp ?? "" });
  }

  /** Handles a rejected promise, unless its attempt has ended in the meantime. */
  private failureOf(attempt: Attempt): (error: unknown) => void {
    return (error) => {
      if (this.attempt === attempt) this.fail(String(error));
    };
  }

  private fail(reason: string): void {
    if (this.attempt?.offered) this.owner.signal({ type: "ws" });
    this.retreat(reason);
  }

  private retreat(reason: string): void {
    const nowMs = this.clock.read();
    if (nowMs - (this.attempt?.openedMs ?? nowMs) >= SOUND_MS) this.retryMs = FIRST_RETRY_MS;
    this.nextAttemptMs = nowMs + this.retryMs;
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
    this.close();
    this.owner.changed(reason);
  }
}
