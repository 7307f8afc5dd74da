export { Account, isSignInFragment, type Tab } from "./account";
export { socketUrl } from "./addresses";
export { Client } from "./client";
export type { ClientOptions } from "./client-options";
export { CloseCode } from "./close-codes";
export type { Socket } from "./connection";
export { type Entity, EntityDecoder } from "./entities";
export { messageOf } from "./errors";
export type {
  Closed,
  Events,
  GameTypes,
  Lane,
  LevelChange,
  Mode,
  Resynced,
  Welcome,
} from "./events";
export { LobbyError } from "./http";
export { LiveSource } from "./live-source";
export { type Catalogue, Lobby, type Match, type MatchRequest, type RoomListing } from "./lobby";
export type { BundledGame, Host, HostClass } from "./offline/bindings";
export { runHost } from "./offline/host-loop";
export type { HostWorker } from "./offline/host-socket";
export type { World } from "./offline/messages";
export { offlineOptions, type Visibility } from "./offline/offline-options";
export { Archive, type Pass } from "./replay/archive";
export type { Playback, PlaybackClass, RecordingFile, RecordingFileClass } from "./replay/bindings";
export { LocalRecording } from "./replay/local-recording";
export {
  type Head,
  isPlayable,
  type Manifest,
  type Note,
  type Recording,
  type Summary,
  type Timeline,
} from "./replay/recording";
export { Replay, type ReplayBindings, SPEEDS } from "./replay/replay";
export { eventName } from "./replay/timeline";
export { formatRoomCode, parseRoomCode } from "./room-code";
export type { Field, Kind, Rotation, Schema, Vector } from "./schema";
export type { Link, Session, SessionClass, Stats } from "./session";
export type { DebugCommand } from "./signals";
export type { Controls, Frame, GameEvent, Reading, Review, Source, Watchable } from "./source";
export { type BuildPage, watchBuild } from "./watch-build";
