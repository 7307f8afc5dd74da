export { Account, isSignInFragment, type Tab } from "./account.js";
export { socketUrl } from "./addresses.js";
export { Admin, type PlayerState, type RoomState, type ServerState } from "./admin.js";
export type { RoomRequest, RunReport, RunRequest, SeatRequest } from "./admin-requests.js";
export { Client } from "./client.js";
export type { ClientOptions } from "./client-options.js";
export { CloseCode } from "./close-codes.js";
export type { Socket } from "./connection.js";
export { type Entity, EntityDecoder } from "./entities.js";
export { messageOf } from "./errors.js";
export type {
  Closed,
  Events,
  GameTypes,
  Lane,
  LevelChange,
  Mode,
  Resynced,
  Welcome,
} from "./events.js";
export { type HomePage, homeServer, startQuery } from "./home.js";
export { LobbyError } from "./http.js";
export { LiveSource } from "./live-source.js";
export {
  type Catalogue,
  type DebugRun,
  Lobby,
  type Match,
  type MatchRequest,
  type RoomListing,
} from "./lobby.js";
export type { BundledGame, Host, HostClass } from "./offline/bindings.js";
export { runHost } from "./offline/host-loop.js";
export type { HostWorker } from "./offline/host-socket.js";
export type { World } from "./offline/messages.js";
export { offlineOptions, type Visibility } from "./offline/offline-options.js";
export { Archive, type Pass } from "./replay/archive.js";
export type {
  Playback,
  PlaybackClass,
  RecordingFile,
  RecordingFileClass,
} from "./replay/bindings.js";
export { LocalRecording } from "./replay/local-recording.js";
export {
  type Head,
  isPlayable,
  type Manifest,
  type Note,
  type Recording,
  type Summary,
  type Timeline,
} from "./replay/recording.js";
export { Replay, type ReplayBindings, SPEEDS } from "./replay/replay.js";
export { eventName } from "./replay/timeline.js";
export { formatRoomCode, parseRoomCode } from "./room-code.js";
export type {
  Conduct,
  Presence,
  RunPhase,
  RunPlayer,
  RunResult,
  RunSeat,
  RunStatus,
  SeatResult,
} from "./run.js";
export type { Field, Kind, Rotation, Schema, Vector } from "./schema.js";
export type { Link, Session, SessionClass, Stats } from "./session.js";
export type { DebugCommand } from "./signals.js";
export {
  type ChatLine,
  type Emote,
  MAX_LINE_CHARS,
  type Member,
  type Refused,
  type Say,
  type Vote,
} from "./social.js";
export type { Controls, Frame, GameEvent, Reading, Review, Source, Watchable } from "./source.js";
export { seatToFollow } from "./source.js";
export { type BuildPage, watchBuild } from "./watch-build.js";
