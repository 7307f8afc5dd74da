/** What a page shows: a room, a recording or an offline game. With none, it is the default room. */
export interface Place {
  /** With `replay` or `replays`, it opens that private room's recordings. */
  room?: string | undefined;
  /** A join token. It is one player's, so an invitation never carries it. */
  token?: string | undefined;
  /** Watches the room with no seat. */
  spectate?: true | undefined;
  /** Shows the list of recordings, and joins no room. */
  replays?: true | undefined;
  /** Shows the menu, and joins no room. */
  menu?: true | undefined;
  /** A recording's id. */
  replay?: string | undefined;
  /** Where the recording opens, paused. */
  tick?: number | undefined;
  /** The seat that the camera follows. */
  seat?: number | undefined;
  /** The mission of a debug run. */
  run?: string | undefined;
  /** The team to join in it. */
  team?: string | undefined;
  /** Tells two runs of one mission apart. */
  tag?: string | undefined;
  /** How many players it waits for. */
  roster?: number | undefined;
  /** The game that the page hosts itself. */
  offline?: string | undefined;
  /** That game's level. */
  level?: string | undefined;
  /** That level's seed, as it was written. */
  seed?: string | undefined;
}

/** The id of the room that an address with none leads to. */
export const DEFAULT_ROOM = "default";

/** The parameters of an address that make up a place. */
export const PLACE_PARTS = [
  "replay",
  "tick",
  "seat",
  "room",
  "token",
  "spectate",
  "replays",
  "menu",
  "run",
  "team",
  "tag",
  "roster",
  "offline",
  "level",
  "seed",
] as const;

/** The id of the room that a place leads to. */
export function roomAt({ room, run, tag }: Place): string {
  if (run === undefined) return room ?? DEFAULT_ROOM;
  return tag === undefined ? `run-${run}` : `run-${run}-${tag}`;
}

export function placeIn(params: URLSearchParams): Place {
  const text = (name: string) => params.get(name) || undefined;
  const flag = (name: string) => params.get(name) === "1" || undefined;
  const whole = (name: string) =>
    /^\d{1,10}$/.test(text(name) ?? "") ? Number(text(name)) : undefined;
  return {
    room: text("room"),
    token: text("token"),
    spectate: flag("spectate"),
    replays: flag("replays"),
    menu: flag("menu"),
    replay: text("replay"),
    tick: whole("tick"),
    seat: whole("seat"),
    run: text("run"),
    team: text("team"),
    tag: text("tag"),
    roster: whole("roster"),
    offline: params.get("offline") ?? undefined,
    level: text("level"),
    seed: text("seed"),
  };
}

/** The page's address for a place. The player's other options stay. */
export function addressOf(place: Place, pageUrl: string): string {
  const url = new URL(pageUrl);
  url.hash = "";
  for (const name of PLACE_PARTS) {
    const value = place[name];
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value === true ? "1" : `${value}`);
  }
  return url.href;
}

/**
 * The address of a place for someone else, with none of this player's options. Give it the server's
 * own page: an exported one may work only in its host's frame, and may start somewhere else.
 */
export function linkTo(place: Place, pageUrl: string): string {
  const { origin, pathname } = new URL(pageUrl);
  return addressOf(place, origin + pathname);
}

/** The address that brings someone else to a room. */
export function invitationTo({ room, run, tag, roster }: Place, pageUrl: string): string {
  return linkTo({ room, run, tag, roster }, pageUrl);
}

/** A recording's place, with no more than it takes to open it. `here` has the token, if any. */
export function placeOfRecording(
  { id, access, room }: { id: string; access?: string; room?: string | null },
  here: Place,
): Place {
  if (access === "public") return { replay: id };
  const token = access === "token" ? here.token : undefined;
  return { replay: id, room: room ?? here.room, token };
}
