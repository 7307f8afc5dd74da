/** The most characters in a line of chat. */
export const MAX_LINE_CHARS = 240;

/** One who has a seat. */
export interface Member {
  name: string;
  /** A guest has none. */
  account: string | null;
  /** The id of the group that they came with. */
  party: string | null;
}

/** What a player tells the room. */
export type Say =
  | { line: string }
  /** An index into the welcome's `quick_chat`. */
  | { quick: number }
  /** An index into the welcome's `emotes`. */
  | { emote: number }
  /** Calls a vote to put that seat's player out. */
  | { kick: number }
  /** Answers the vote that is open. */
  | { vote: boolean };

/** A line of chat, or a quick one. It is a player's own text: never show it as HTML. */
export interface ChatLine {
  type: "chat";
  seat: number;
  name: string;
  text: string;
}

export interface Emote {
  type: "emote";
  seat: number;
  name: string;
  /** One of the welcome's `emotes`. */
  emote: string;
}

/** A vote to put a player out has opened, moved or ended. */
export interface Vote {
  type: "vote";
  /** Whom it is about. */
  seat: number;
  name: string;
  /** The names of those in favour. The first has called it. */
  yes: string[];
  no: string[];
  /** How many must be in favour. */
  needed: number;
  /** The seconds until it fails. */
  left_s: number;
  /** It is null while the vote is open. */
  passed: boolean | null;
}

/** Why what this player said went nowhere. */
export interface Refused {
  type: "refused";
  reason: string;
}

/** All four, as a session gives them. */
export type Heard =
  | { line: Omit<ChatLine, "type"> }
  | { emote: Omit<Emote, "type"> }
  | { vote: Omit<Vote, "type"> }
  | { refused: string };

export function eventOf(heard: Heard): ChatLine | Emote | Vote | Refused {
  if ("line" in heard) return { type: "chat", ...heard.line };
  if ("emote" in heard) return { type: "emote", ...heard.emote };
  if ("vote" in heard) return { type: "vote", ...heard.vote };
  return { type: "refused", reason: heard.refused };
}

/** The session cannot read half of a surrogate pair, which a cut or a paste can leave. */
export function jsonOf(say: Say): string {
  return JSON.stringify("line" in say ? { line: say.line.replace(/\p{Cs}/gu, "\ufffd") } : say);
}
