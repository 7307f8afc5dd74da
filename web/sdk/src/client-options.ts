import { serverUrl } from "./addresses.js";
import type { Socket } from "./connection.js";
import type { Lane } from "./events.js";
import { Lobby } from "./lobby.js";
import type { SessionClass } from "./session.js";

export interface ClientOptions {
  /** The room's WebSocket address, as {@link Lobby.roomUrl} gives it. */
  url: string;
  /** The class from the WASM bindings, which must have been initialised. */
  Session: SessionClass;
  /** An account's JWT. Without one, the player is a guest. */
  token?: string | undefined;
  /** Watches with no seat. After a drop it comes back as a new spectator. */
  spectate?: boolean;
  /** The best lane to try. The default is `rtc`. */
  lane?: Lane;
  /** An earlier client's `resumeToken`. If its seat has gone, this one closes with `badToken`. */
  resume?: string | undefined;
  /** How long to try for the seat after a drop. The default is 30 s, or 60 s in a run. 0 does not try. */
  resumeMs?: number;
  /** Replaces `new WebSocket(url)`. */
  openSocket?: (url: string) => Socket;
  /** Replaces `new RTCPeerConnection()`. */
  openPeer?: () => RTCPeerConnection;
  /** Replaces {@link Lobby.level} on the room's server, to use a CDN for example. */
  fetchLevel?: (hash: string, roomUrl: string) => Promise<string>;
  /** Replaces `performance.now()`. */
  nowMs?: () => number;
}

type Unset = "token" | "resume" | "resumeMs";
export type ClientSettings = Required<Omit<ClientOptions, Unset>> & Pick<ClientOptions, Unset>;

export function withDefaults(options: ClientOptions): ClientSettings {
  return {
    ...options,
    spectate: options.spectate ?? false,
    lane: options.lane ?? "rtc",
    openSocket: options.openSocket ?? ((url) => new WebSocket(url)),
    openPeer: options.openPeer ?? (() => new RTCPeerConnection()),
    fetchLevel: options.fetchLevel ?? ((hash, url) => new Lobby(serverUrl(url)).level(hash)),
    nowMs: options.nowMs ?? (() => performance.now()),
  };
}
