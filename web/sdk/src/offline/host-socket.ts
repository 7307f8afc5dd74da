import { CloseCode } from "../close-codes.js";
import type { Socket } from "../connection.js";
import type { FromWorker, Port, ToWorker } from "./messages.js";

const OPEN = 1;
const CLOSED = 3;
const NO_SCRIPT = "The script that hosts the game did not load.";

/** The parts of a `Worker` that offline play uses. */
export type HostWorker = Port<FromWorker, ToWorker> & {
  addEventListener(type: "error", listener: (event: { message?: string }) => void): void;
  terminate(): void;
};

/** Stands in for the WebSocket, with a worker's host at the other end. Closing it ends the worker. */
export class HostSocket extends EventTarget implements Socket {
  readonly OPEN = OPEN;
  binaryType: BinaryType = "arraybuffer";
  readyState: typeof OPEN | typeof CLOSED = OPEN;
  private readonly closing = new AbortController();
  /** Aborts when either side has closed it. */
  readonly closed: AbortSignal = this.closing.signal;

  constructor(private readonly worker: HostWorker) {
    super();
    worker.addEventListener("message", ({ data }) => this.read(data));
    worker.addEventListener("error", ({ message }) =>
      this.end(CloseCode.clientFault, message || NO_SCRIPT),
    );
  }

  /** Text frames are lane signals and debug commands, which a local host does not have. */
  send(frame: string | Uint8Array): void {
    if (typeof frame !== "string") this.tell({ type: "message", bytes: frame });
  }

  tell(message: ToWorker): void {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A worker has none.
    if (this.readyState === OPEN) this.worker.postMessage(message);
  }

  close(): void {
    if (this.readyState === CLOSED) return;
    this.readyState = CLOSED;
    this.worker.terminate();
    this.closing.abort();
  }

  private read(message: FromWorker): void {
    if (message.type === "closed") return this.end(message.code, message.reason);
    if (this.readyState === CLOSED) return;
    this.dispatchEvent(new MessageEvent("message", { data: message.bytes.slice().buffer }));
  }

  private end(code: number, reason: string): void {
    if (this.readyState === CLOSED) return;
    this.close();
    this.dispatchEvent(Object.assign(new Event("close"), { code, reason }));
  }
}
