import type { Client, Entity, Lane, Stats } from "@tickhost/sdk";

/** A read-only view of the page, for browser tests and the console. */
export interface Probe {
  /** The local player's seat once welcomed, or the followed seat in a replay. */
  readonly seat: number | undefined;
  /** The id of the entity of the local player, or of the followed one, or 0. */
  readonly focus: number;
  readonly lane: Lane | undefined;
  /** The tick that a replay last drew. */
  readonly tick: number | undefined;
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

/** What the page has drawn. */
export interface Drawn {
  frames: number;
  entities: ReadonlyMap<number, Entity>;
  tick?: number | undefined;
}

/** Defines `window.tickhost`. */
export function exposeProbe(
  drawn: Drawn,
  who: Pick<Probe, "seat" | "focus">,
  client?: Client,
): void {
  const probe: Probe = {
    get seat() {
      return who.seat;
    },
    get focus() {
      return who.focus;
    },
    get lane() {
      return client?.lane;
    },
    get tick() {
      return drawn.tick;
    },
    get frames() {
      return drawn.frames;
    },
    entities: () => structuredClone([...drawn.entities.values()]),
    stats: () => client?.stats(),
  };
  Object.defineProperty(window, "tickhost", { value: Object.freeze(probe), configurable: true });
}
