/** The codes of a `closed` event that a page may want to tell apart. */
export const CloseCode = {
  /** An error on this side. It is never sent. */
  clientFault: 0,
  /** The player left. It is the only code that frees a seat at once. */
  quit: 1000,
  goingAway: 1001,
  noStatus: 1005,
  lost: 1006,
  restarting: 1012,
  /** An account's token or a join token was refused. */
  badToken: 4401,
  forbidden: 4403,
  noSuchRoom: 4404,
  timedOut: 4408,
  /** The room is full, of players or of spectators, or the account is in it already. */
  full: 4409,
  /** The room has moved, and the word on where to did not arrive. Another try is told again. */
  moved: 4410,
  /** The run has had its result, and its room has closed. */
  runOver: 4411,
  /** The page is stale, and must be reloaded. */
  otherVersion: 4426,
} as const;

const ACCIDENTS: readonly number[] = [
  CloseCode.goingAway,
  CloseCode.noStatus,
  CloseCode.lost,
  CloseCode.timedOut,
  CloseCode.moved,
];

/** Whether the network or a proxy ended the connection, so that another may fare better. */
export function isAccident(code: number): boolean {
  return ACCIDENTS.includes(code);
}
