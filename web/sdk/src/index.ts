export { Account, isSignInFragment, type Tab } from "./account";
export { socketUrl } from "./addresses";
export { Client } from "./client";
export type { ClientOptions } from "./client-options";
export { CloseCode } from "./close-codes";
export { type Entity, EntityDecoder } from "./entities";
export type { Closed, Events, GameTypes, Lane, Welcome } from "./events";
export {
  type Catalogue,
  Lobby,
  LobbyError,
  type Match,
  type MatchRequest,
  type RoomListing,
} from "./lobby";
export type { Field, Kind, Rotation, Schema, Vector } from "./schema";
export type { Link, Session, SessionClass, Stats } from "./session";
export type { DebugCommand } from "./signals";
