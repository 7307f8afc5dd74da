/** The wasm-bindgen output, which the Vite configuration finds through `TICKHOST_WASM_DIR`. */
declare module "tickhost-wasm" {
  import type { SessionClass } from "@tickhost/sdk";

  export const Session: SessionClass;
  export function simVersion(game: string): string;
  export default function init(): Promise<unknown>;
}
