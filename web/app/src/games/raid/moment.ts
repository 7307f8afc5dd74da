import type { Source } from "@tickhost/sdk";
import type { Encounter, Status } from "./encounter";
import { slotName } from "./party";
import type { Area, Boss, Pin, Raid, Raider, Room } from "./types";

const DEFAULT_BOSS_RADIUS = 2;

/** One frame's entities, sorted by kind, with the encounter that their numbers point into. */
export interface Moment {
  room: Room;
  encounter: Encounter;
  /** By id, in the order of the party. */
  raiders: Map<number, Raider>;
  bosses: Map<number, Boss>;
  areas: Area[];
  pins: Pin[];
  /** The raider of the local player, or of the followed one. An observer has none. */
  self: Raider | undefined;
  seat: number | undefined;
  names: ReadonlyMap<number, string>;
}

/** Gives nothing until the room has arrived. */
export function momentOf(
  entities: ReadonlyMap<number, Raid["entity"]>,
  encounters: Encounter[],
  { seat, names }: Pick<Source, "seat" | "names">,
): Moment | undefined {
  const all = [...entities.values()].toSorted((a, b) => a.id - b.id);
  const room = all.find((it) => it.kind === "room");
  const encounter = room && encounters[room.encounter];
  if (!room || !encounter) return undefined;
  const raiders = all.filter((it) => it.kind === "raider");
  return {
    room,
    encounter,
    raiders: new Map(raiders.map((it) => [it.id, it])),
    bosses: new Map(all.filter((it) => it.kind === "boss").map((it) => [it.id, it])),
    areas: all.filter((it) => it.kind === "area"),
    pins: all.filter((it) => it.kind === "pin"),
    self: raiders.find((it) => it.human && it.seat === seat),
    seat,
    names,
  };
}

export function isUnderWay({ phase }: Room): boolean {
  return phase === "countdown" || phase === "fight";
}

export function nameOf(raider: Raider, { names }: Moment): string {
  return (raider.human && names.get(raider.seat)) || slotName(raider.slot);
}

export function radiusOf({ index }: Boss, { encounter }: Moment): number {
  return encounter.bosses[index]?.radius ?? DEFAULT_BOSS_RADIUS;
}

/** An area that follows a raider keeps up with where they are drawn, which may be predicted. */
export function originOf(area: Area, { raiders }: Pick<Moment, "raiders">): [x: number, z: number] {
  const at = raiders.get(area.follows)?.pos;
  return at ? [at[0] + area.offset[0], at[2] + area.offset[2]] : [area.pos[0], area.pos[2]];
}

/** How far the room's time has come between two moments, from 0 to 1. */
export function progress(from: number, to: number, time: number): number {
  return to > from ? Math.min(Math.max((time - from) / (to - from), 0), 1) : 1;
}

export interface HeldStatus {
  status: Status;
  stacks: number;
  leftS: number;
}

export function statusesOf(raider: Raider, { encounter, room }: Moment): HeldStatus[] {
  return raider.statuses.flatMap((index, place) => {
    const status = encounter.statuses[index];
    const leftS = Math.max((raider.status_ends[place] ?? 0) / 100 - room.time, 0);
    return status ? [{ status, stacks: raider.stacks[place] ?? 1, leftS }] : [];
  });
}

/** The time that the pull's clock shows. It stands still outside the fight. */
export function pullTime(room: Room): number {
  if (room.phase === "fight") return room.time;
  return room.phase === "cleared" || room.phase === "wiped" ? room.ended : room.starts;
}
