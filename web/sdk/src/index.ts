export { CLIENT_FAULT, Client, type ClientOptions, socketUrl } from "./client";
export { type Entity, EntityDecoder } from "./entities";
export type { Closed, Events, GameTypes, Welcome } from "./events";
export type { Field, Kind, Rotation, Schema, Vector } from "./schema";
export type { Link, Session, SessionClass, Stats } from "./session";
