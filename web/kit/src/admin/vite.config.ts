// It is a build of its own, so a game's configuration has no part in it, and it shares no chunk.
import { resolve } from "node:path";
import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { conditions: ["tickhost-source", ...defaultClientConditions] },
  // Otherwise Vite would use those of a game that holds this folder.
  css: { postcss: {} },
  build: {
    outDir: resolve(process.env.TICKHOST_PAGE_DIR || "dist"),
    // The game's page may be there.
    emptyOutDir: false,
    rolldownOptions: { input: resolve(import.meta.dirname, "admin.html") },
    reportCompressedSize: false,
    license: { fileName: "admin-licenses.txt" },
  },
});
