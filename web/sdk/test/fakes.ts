import { vi } from "vitest";
import { Client, type ClientOptions, type Closed, type Session } from "../src";
import { FakePeer, FakeSocket } from "./fake-network";

export const WELCOME = { type: "welcome", seat: 2, name: "Ada", level: "{}", resume: "secret" };

/**
 * A client between scripted sockets and a scripted session, whose greeting is "hello GAME". As on
 * the wire, a message that starts with 1 is unreliable.
 */
export function scriptedClient(options: Partial<ClientOptions> = {}) {
  const sockets: FakeSocket[] = [];
  const peers: FakePeer[] = [];
  const credentials: unknown[] = [];
  const received: string[] = [];
  const transmits: Uint8Array<ArrayBuffer>[] = [];
  const events: object[] = [];
  const session = {
    receive: (_: number, bytes: Uint8Array) => void received.push(new TextDecoder().decode(bytes)),
    update: vi.fn<Session["update"]>(),
    pollTransmit: () => transmits.shift(),
    pollEvent: vi.fn<Session["pollEvent"]>(() => JSON.stringify(events.shift())),
    provideLevel: vi.fn<Session["provideLevel"]>(),
    reconnect: vi.fn<Session["reconnect"]>(),
    setInput: vi.fn<Session["setInput"]>(),
    press: vi.fn<Session["press"]>(),
    command: vi.fn<Session["command"]>(),
    say: vi.fn<Session["say"]>(() => true),
    schema: () => '[{"name":"dot","fields":[{"name":"x","type":"number"}]}]',
    draw: (nowMs: number) => Float64Array.of(3, 0, nowMs),
    drawHost: vi.fn<Session["drawHost"]>(() => Float64Array.of(3, 0, -1)),
    focus: () => 3,
    watchSeat: vi.fn<Session["watchSeat"]>(),
    watchPoint: vi.fn<Session["watchPoint"]>(),
    stats: () => '{"rtt_ms":12}',
    setLink: vi.fn<Session["setLink"]>(),
    free: vi.fn<Session["free"]>(),
  };
  function FakeSession(
    game: string,
    _: number,
    token?: string,
    resume?: string,
    spectate?: boolean,
  ) {
    if (game !== "city") throw new Error(`This build lacks ${game}.`);
    credentials.push({ token, resume, spectate: spectate || undefined });
    return Object.create(session);
  }
  FakeSession.isUnreliable = (message: Uint8Array) => message[0] === 1;
  FakeSession.gameOf = (greeting: Uint8Array) => {
    const [word, game] = new TextDecoder().decode(greeting).split(" ");
    if (word !== "hello") throw new Error("That is not a tickhost server.");
    return game;
  };

  const startMs = Date.now();
  const client = new Client({
    url: "ws://localhost/ws",
    Session: FakeSession as never,
    openSocket: (url) => sockets[sockets.push(new FakeSocket(url)) - 1] as never,
    openPeer: () => peers[peers.push(new FakePeer()) - 1] as never,
    nowMs: () => Date.now() - startMs,
    ...options,
  });
  const closes: Closed[] = [];
  client.on("closed", (event) => closes.push(event));

  /** Greets and welcomes the newest socket. */
  const admit = (welcome = {}) => {
    events.push({ ...WELCOME, ...welcome });
    sockets.at(-1)!.deliver("hello city");
  };
  /** Lets time pass, with a snapshot through `pipe` every 100 ms. */
  const run = async (ms: number, pipe: Pick<FakeSocket, "deliver"> = sockets.at(-1)!) => {
    for (let left = ms; left > 0; left -= 100) {
      await vi.advanceTimersByTimeAsync(Math.min(left, 100));
      pipe.deliver("snapshot");
    }
  };
  const network = { socket: sockets[0]!, sockets, peers, admit, run };
  return { client, session, credentials, received, transmits, events, closes, ...network };
}

/** Moves the time on with no timer running, as in a frozen tab. */
export function freeze(ms: number): void {
  vi.setSystemTime(Date.now() + ms);
}
