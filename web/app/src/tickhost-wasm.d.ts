/** The wasm-bindgen output, which the Vite configuration finds through `TICKHOST_WASM_DIR`. */
declare module "tickhost-wasm" {
  import type { PlaybackClass, RecordingFileClass, SessionClass } from "@tickhost/sdk";

  export const Session: SessionClass;
  export const Playback: PlaybackClass;
  export const RecordingFile: RecordingFileClass;
  export function gameSchema(game: string): string | undefined;
  export function simVersion(game: string): string;
  export default function init(): Promise<unknown>;
}
