// Rooms a core and bytes a client, against a Colyseus server.

import {
  near,
  type Plan,
  type Rates,
  roomsACore,
  type Run,
  runRooms,
  runsTable,
  sameWork,
} from "../compare/sockets.js";
import { bars, targets } from "../report/bars.js";
import { failed, fraction, times } from "../report/measure.js";
import { medianBy } from "../statistics.js";
import { engineOn, type Part } from "./part.js";
import { BYTES } from "./steps.js";

const ROOMS = 4;
const CPU = { show: times, better: "higher", reach: 5, aim: 10 } as const;

interface Figures {
  rates: Rates;
  ours: Run[];
  /** It draws without velocities, so it is timed without them, which is faster. */
  peer: Run[];
  /** These two are run once, with one room, for their bytes. */
  ours_no_delay: Run;
  peer_with_velocity: Run;
}

export const rooms: Part<Figures> = {
  async measure(settings) {
    const engine = engineOn("box", settings);
    const { tick_hz, snapshot_hz, rtt_ms } = engine.scene.run;
    const run = (side: Plan["side"], count: number, rttMs = 0) =>
      runRooms(engine, { side, rooms: count, seconds: settings.seconds, rttMs });

    let first = await run("peer", ROOMS);
    while (first.rooms > 1 && !near(first.ticks_per_s, tick_hz)) {
      first = await run("peer", first.rooms - 1);
    }
    const [ours, peer]: [Run[], Run[]] = [[], []];
    for (let round = 0; round < settings.rounds; round++) {
      peer.push(round === 0 ? first : await run("peer", first.rooms));
      ours.push(await run("ours", first.rooms, rtt_ms));
    }
    return {
      rates: { tick_hz, snapshot_hz },
      ours,
      peer,
      ours_no_delay: await run("ours", 1),
      peer_with_velocity: await run("peer with velocity", 1),
    };
  },

  report(it) {
    const [ours, peer] = [medianBy(it.ours, roomsACore), medianBy(it.peer, roomsACore)];
    const runs = {
      Ours: ours,
      Peer: peer,
      "Ours, no delay": it.ours_no_delay,
      "Peer, with velocity": it.peer_with_velocity,
    };
    const [ourBytes, peerBytes] = [ours.down_bytes_per_s, it.peer_with_velocity.down_bytes_per_s];
    const checks = Object.entries(runs).flatMap(([name, run]) =>
      sameWork(name, run, peer, it.rates),
    );
    return {
      measures: [
        {
          name: "Rooms a core against the peer",
          value: roomsACore(ours) / roomsACore(peer),
          ...CPU,
        },
        { name: "Bytes a client against the peer", value: ourBytes / peerBytes, ...BYTES },
        {
          name: "The same, if only we send velocity",
          value: ourBytes / peer.down_bytes_per_s,
          show: fraction,
          better: "lower",
        },
      ],
      details: runsTable(runs),
      failures: failed(checks),
      plots: {
        rooms: bars(
          "Eight-player town rooms a core (more is better)",
          [
            ["tickhost", roomsACore(ours)],
            ["Colyseus and rapier", roomsACore(peer), "peer"],
          ],
          targets(CPU, roomsACore(peer)),
        ),
        bytes: bars(
          "Bytes a second to a client (less is better)",
          [
            ["tickhost", ourBytes],
            ["tickhost, with no delay", it.ours_no_delay.down_bytes_per_s],
            ["Colyseus, the same fields", peerBytes, "peer"],
            ["Colyseus, no velocity", peer.down_bytes_per_s, "peer"],
          ],
          targets(BYTES, peerBytes),
        ),
      },
    };
  },
};
