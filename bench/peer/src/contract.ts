// What both sides' servers and load programs keep to, so that one runner drives either.
//
// `serve SCENE_FILE ROOMS` prints a `Ready`, and exits when its standard input ends.
// `load SCENE_FILE SECONDS RTT_MS URL...` fills each room, warms up, prints `measuring`, then
// `measured` after SECONDS, and then a `Load`.

import type { Spread } from "./statistics.js";

export const CLIENTS = 8;
/** The client that joins nth follows walker n times this. */
export const WALKER_STRIDE = 6;
/** A mover comes into a client's view at the first distance, and leaves at the second. */
export const [ENTER_M, LEAVE_M] = [250, 262.5];
/** How far a client's look turns with each input. */
export const LOOK_RAD = 0.01;

export interface Ready {
  urls: string[];
}

/** For one client. Bytes are of payloads, with no framing. */
export interface Load {
  snapshots_per_s: number;
  down_bytes_per_s: number;
  inputs_per_s: number;
  ticks_per_s: number;
  movers_seen: number;
  staleness_p99_ms: number;
  drawn_error_m: Spread;
}
