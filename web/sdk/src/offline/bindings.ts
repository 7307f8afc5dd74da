/** A room's host with one local connection. It has no socket and no clock of its own. */
export interface Host {
  /** Takes one binary message from the client. */
  receive(nowMs: number, bytes: Uint8Array): void;
  /** Runs the ticks that are due. The first call starts the game's time. */
  update(nowMs: number): void;
  /** The next binary message for the client. The first is the greeting. */
  pollTransmit(): Uint8Array | undefined;
  /** The `code` and the `reason`, as JSON, once the host has sent the client away. */
  closed(): string | undefined;
  /** Releases its WASM memory. */
  free(): void;
}

/** The `Host` class of the WASM bindings. */
export interface HostClass {
  /** A list of {@link BundledGame}, as JSON. */
  games(): string;
  /** Builds the world, which can take a second. Throws if it lacks the game or the level. */
  new (game: string, level: string, levelSeed: number, secret: number): Host;
}

/** A game that this build can host. */
export interface BundledGame {
  name: string;
  levels: string[];
  /** What the game calls a level, such as "encounter". */
  level_noun: string;
}
