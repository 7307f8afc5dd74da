const encode = (text: string) => new TextEncoder().encode(text).buffer;

class FakePipe extends EventTarget {
  sent: number[][] = [];

  /** Delivers a binary message. */
  deliver(text: string) {
    this.fire("message", { data: encode(text) });
  }

  fire(type: string, fields = {}) {
    this.dispatchEvent(Object.assign(new Event(type), fields));
  }
}

export class FakeSocket extends FakePipe {
  readonly OPEN = 1;
  readyState = 1;
  signals: { type: string }[] = [];
  closedWith: number | undefined;

  constructor(readonly url: string) {
    super();
  }

  send(frame: Uint8Array | string) {
    if (typeof frame === "string") this.signals.push(JSON.parse(frame));
    else this.sent.push([...frame]);
  }

  close(code: number) {
    this.readyState = 3;
    this.closedWith ??= code;
  }

  /** Delivers a text frame. */
  signal(signal: object) {
    this.fire("message", { data: JSON.stringify(signal) });
  }

  drop(code: number, reason = "") {
    this.readyState = 3;
    this.fire("close", { code, reason });
  }
}

class FakeChannel extends FakePipe {
  readyState = "connecting";
  bufferedAmount = 0;

  send(bytes: Uint8Array) {
    this.sent.push([...bytes]);
  }

  open() {
    this.readyState = "open";
    this.fire("open");
  }
}

export class FakePeer {
  readonly channel = new FakeChannel();
  channels: unknown[] = [];
  answer: string | undefined;
  closed = false;

  createDataChannel(label: string, options: object) {
    this.channels.push([label, options]);
    return this.channel;
  }

  async createOffer() {
    return { type: "offer", sdp: "the offer" };
  }

  async setLocalDescription() {}

  async setRemoteDescription({ sdp }: { sdp: string }) {
    if (sdp === "nonsense") throw new Error("bad SDP");
    this.answer = sdp;
  }

  close() {
    this.closed = true;
  }
}
