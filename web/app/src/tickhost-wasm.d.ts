/** The wasm-bindgen output, which the Vite configuration finds through `TICKHOST_WASM_DIR`. */
declare module "tickhost-wasm" {
  import type { HostClass, PlaybackClass, RecordingFileClass, SessionClass } from "@tickhost/sdk";

  export const Session: SessionClass;
  export const Host: HostClass;
  export const Playback: PlaybackClass;
  export const RecordingFile: RecordingFileClass;
  export function gameSchema(game: string): string | undefined;
  export function simVersion(game: string): string;
  export default function init(): Promise<unknown>;
}

declare module "tickhost-wasm" {
  /** The terrain of a level of the wilds. A grid is n by n, with its rows along X. */
  export class Landscape {
    /** Takes the level's text, whose seed may not survive `JSON.parse`. Throws on a bad level. */
    constructor(levelText: string);
    /** JSON. */
    info(): string;
    /** `n` is at most 513. */
    heights(x0: number, z0: number, step: number, n: number): Float32Array;
    /** The forest's density, from 0 to 1. */
    woods(x0: number, z0: number, step: number, n: number): Float32Array;
    /** The rocks and trees in a half-open area of at most 1024 m a side, as 12 numbers each. */
    features(x0: number, z0: number, x1: number, z1: number): Float32Array;
    free(): void;
  }
}
