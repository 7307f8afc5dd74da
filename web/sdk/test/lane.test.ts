import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { freeze, scriptedClient } from "./fakes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const OFFER = { type: "rtc", sdp: "the offer" };

async function offered() {
  const script = scriptedClient();
  const changes: string[] = [];
  script.client.on("lane", ({ lane, reason }) => changes.push(`${lane} ${reason}`.trim()));
  script.admit();
  await script.run(4);
  const peer = script.peers[0]!;
  return { ...script, changes, peer, channel: peer.channel };
}

async function opened() {
  const script = await offered();
  script.socket.signal({ type: "rtc", sdp: "the answer" });
  script.channel.open();
  return script;
}

test("one unreliable channel is offered, and only after the welcome", async () => {
  const early = scriptedClient();
  early.socket.deliver("hello city");
  await early.run(500);
  expect(early.peers).toEqual([]);

  const { client, socket, peer, changes } = await opened();
  expect(peer.channels).toEqual([["tickhost", { ordered: false, maxRetransmits: 0 }]]);
  expect([socket.signals, peer.answer]).toEqual([[OFFER], "the answer"]);
  expect([client.lane, changes]).toEqual(["rtc", ["rtc"]]);
});

test("the channel takes what is unreliable and small, unless it is backed up", async () => {
  const { socket, channel, transmits, run } = await opened();
  transmits.push(Uint8Array.of(2), new Uint8Array(1100).fill(1), new Uint8Array(1101).fill(1));
  await run(4);
  channel.bufferedAmount = 100_000;
  transmits.push(Uint8Array.of(1, 7));
  await run(4);
  expect(channel.sent.map(({ length }) => length)).toEqual([1100]);
  expect(socket.sent.map(({ length }) => length)).toEqual([1, 1101, 2]);
});

test("messages on the channel alone keep the whole connection alive", async () => {
  const { client, channel, sockets, received, run } = await opened();
  received.length = 0;
  await run(10_000, channel);
  expect([client.lane, sockets.length, received.length]).toEqual(["rtc", 1, 100]);
});

test("a silent channel is given up after 1.5 s, and inputs go on the socket", async () => {
  const { client, socket, peer, changes, transmits, run } = await opened();
  await run(1400);
  expect(client.lane).toBe("rtc");
  await run(200);
  transmits.push(Uint8Array.of(1));
  await run(4);
  expect(changes).toEqual(["rtc", "ws the data channel went silent"]);
  expect([socket.signals, socket.sent]).toEqual([[OFFER, { type: "ws" }], [[1]]]);
  expect(peer.closed).toBe(true);
});

test("a tab that was frozen keeps its channel", async () => {
  const { client, sockets } = await opened();
  freeze(60_000);
  await vi.advanceTimersByTimeAsync(100);
  expect([client.lane, sockets.length]).toEqual(["rtc", 1]);
});

test("a handshake has 8 s, and each failure doubles the wait for the next", async () => {
  const { peers, changes, run } = await offered();
  await run(7900);
  expect(changes).toEqual([]);
  await run(200);
  expect(changes).toEqual(["ws the handshake timed out"]);
  const counts = [];
  for (const ms of [4800, 200, 17_800, 200]) {
    await run(ms);
    counts.push(peers.length);
  }
  expect(counts).toEqual([1, 2, 2, 3]);
});

test("the server's fallback is followed, and not echoed", async () => {
  const { client, socket, changes } = await opened();
  socket.signal({ type: "ws", reason: "too many peers" });
  expect([client.lane, changes.at(-1)]).toEqual(["ws", "ws too many peers"]);
  expect(socket.signals).toEqual([OFFER]);
});

test("an answer that the browser rejects costs only the lane", async () => {
  const { socket, changes, closes, run } = await offered();
  socket.signal({ type: "rtc", sdp: "nonsense" });
  await run(4);
  expect([changes, closes]).toEqual([["ws Error: bad SDP"], []]);
});

test.each([
  ["rtc", 1],
  ["ws", 0],
] as const)("with no WebRTC and the option %s, a peer is tried %i times", async (lane, tries) => {
  const openPeer = vi.fn<() => never>(() => {
    throw new ReferenceError("RTCPeerConnection is not defined");
  });
  const { socket, closes, admit, run } = scriptedClient({ lane, openPeer });
  admit();
  await run(20_000);
  expect(openPeer).toHaveBeenCalledTimes(tries);
  expect([socket.signals, closes]).toEqual([[], []]);
});

test("leaving closes the peer", async () => {
  const { client, peer, socket } = await opened();
  client.close();
  expect([peer.closed, socket.closedWith]).toEqual([true, 1000]);
});
