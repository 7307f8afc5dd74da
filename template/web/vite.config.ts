import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // A level's art is served beside the page.
  publicDir: "../levels",
  // The SDK in generated/ is TypeScript source.
  resolve: { conditions: ["tickhost-source", ...defaultClientConditions] },
  build: {
    outDir: process.env.TICKHOST_PAGE_DIR || "dist",
    emptyOutDir: true,
    // three.js alone is over the default.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    license: { fileName: "licenses.txt" },
  },
});
