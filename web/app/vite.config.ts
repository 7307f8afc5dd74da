import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { defaultClientConditions, defineConfig } from "vite";

const wasmDir = process.env.TICKHOST_WASM_DIR;
const bindings = wasmDir && resolve(wasmDir, "tickhost.js");
if (!bindings || !existsSync(bindings)) {
  throw new Error(
    "Set TICKHOST_WASM_DIR to the absolute path of the folder that holds tickhost.js and " +
      "tickhost_bg.wasm, or run `cargo build`, which makes them and builds the page.",
  );
}

export default defineConfig({
  base: "./",
  resolve: {
    alias: { "tickhost-wasm": bindings },
    conditions: ["tickhost-source", ...defaultClientConditions],
  },
  worker: { format: "es" },
  build: {
    outDir: process.env.TICKHOST_PAGE_DIR || "dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // three.js alone is over the default.
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    // The licences of bundled packages ask to travel with their code.
    license: { fileName: "licenses.txt" },
  },
});
