import type { Client, Entity, Lane, Stats } from "@tickhost/sdk";

/** A read-only view of the page, for browser tests and the console. */
export interface Probe {
  /** The local player's seat, once welcomed. */
  readonly seat: number | undefined;
  /** The id of the local player's entity, or 0. */
  readonly focus: number;
  readonly lane: Lane;
  /** How many frames have been drawn. */
  readonly frames: number;
  /** A copy of the entities of the last frame. */
  entities(): Entity[];
  stats(): Stats | undefined;
}

declare global {
  interface Window {
    readonly tickhost?: Probe;
  }
}

/** Defines `window.tickhost`. */
export function exposeProbe(
  client: Client,
  drawn: { frames: number; entities: ReadonlyMap<number, Entity> },
): void {
  const probe: Probe = {
    get seat() {
      return client.seat;
    },
    get focus() {
      return client.focus;
    },
    get lane() {
      return client.lane;
    },
    get frames() {
      return drawn.frames;
    },
    entities: () => structuredClone([...drawn.entities.values()]),
    stats: () => client.stats(),
  };
  Object.defineProperty(window, "tickhost", { value: Object.freeze(probe), configurable: true });
}
