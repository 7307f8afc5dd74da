/** What a host builds. */
export interface World {
  game: string;
  level: string;
  /** Makes the town or the landscape. It is a whole number, up to `Number.MAX_SAFE_INTEGER`. */
  seed: number;
}

/** From the page to the worker. `start` comes first, and once. */
export type ToWorker =
  | { type: "start"; world: World }
  | { type: "message"; bytes: Uint8Array }
  | { type: "pause"; paused: boolean };

/** From the worker to the page. Nothing follows `closed`. */
export type FromWorker =
  { type: "message"; bytes: Uint8Array } | { type: "closed"; code: number; reason: string };

/** One end of the channel between a page and its worker. */
export interface Port<In, Out> {
  postMessage(message: Out): void;
  addEventListener(type: "message", listener: (event: { data: In }) => void): void;
}
