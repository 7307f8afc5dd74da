import { vi } from "vitest";
import { Client, type Closed, type Session } from "../src";

class FakeSocket extends EventTarget {
  readonly OPEN = 1;
  readyState = 1;
  sent: number[][] = [];

  send(bytes: Uint8Array) {
    this.sent.push([...bytes]);
  }

  close() {
    this.readyState = 3;
  }

  deliver(text: string) {
    const data = new TextEncoder().encode(text).buffer;
    this.dispatchEvent(Object.assign(new Event("message"), { data }));
  }

  drop(code: number, reason: string) {
    this.close();
    this.dispatchEvent(Object.assign(new Event("close"), { code, reason }));
  }
}

/** A client between a scripted socket and a scripted session, whose greeting is "hello GAME". */
export function scriptedClient() {
  const socket = new FakeSocket();
  const received: string[] = [];
  const transmits: Uint8Array<ArrayBuffer>[] = [];
  const events: object[] = [];
  const session = {
    receive: (_: number, bytes: Uint8Array) => void received.push(new TextDecoder().decode(bytes)),
    update: vi.fn<Session["update"]>(),
    pollTransmit: () => transmits.shift(),
    pollEvent: vi.fn<Session["pollEvent"]>(() => JSON.stringify(events.shift())),
    setInput: vi.fn<Session["setInput"]>(),
    press: vi.fn<Session["press"]>(),
    schema: () => '[{"name":"dot","fields":[{"name":"x","type":"number"}]}]',
    draw: (nowMs: number) => Float64Array.of(3, 0, nowMs),
    focus: () => 3,
    stats: () => '{"rtt_ms":12}',
    setLink: vi.fn<Session["setLink"]>(),
    free: vi.fn<Session["free"]>(),
  };
  function FakeSession(game: string) {
    if (game !== "city") throw new Error(`This build lacks ${game}.`);
    return session;
  }
  FakeSession.gameOf = (greeting: Uint8Array) => {
    const [word, game] = new TextDecoder().decode(greeting).split(" ");
    if (word !== "hello") throw new Error("That is not a tickhost server.");
    return game;
  };

  const startMs = Date.now();
  const client = new Client({
    url: "ws://localhost/ws",
    Session: FakeSession as never,
    openSocket: () => socket as never,
    nowMs: () => Date.now() - startMs,
  });
  const closes: Closed[] = [];
  client.on("closed", (event) => closes.push(event));
  return { client, socket, session, received, transmits, events, closes };
}
