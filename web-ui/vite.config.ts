import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** For the server to send as they are. */
const gzippedScripts: Plugin = {
  name: "gzipped-scripts",
  writeBundle({ dir = "" }, files) {
    for (const script of Object.keys(files).filter((name) => name.endsWith(".js"))) {
      writeFileSync(join(dir, `${script}.gz`), gzipSync(readFileSync(join(dir, script)), { level: 9 }));
    }
  },
};

export default defineConfig({
  root: "src",
  cacheDir: "../node_modules/.vite",
  plugins: [react(), gzippedScripts],
  build: {
    outDir: "../target/classes/META-INF/resources",
    emptyOutDir: true,
    license: { fileName: "licenses.txt" },
    // The server's content security policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    // In kB before gzip. About here the script would pass its target of 300 kB gzipped.
    chunkSizeWarningLimit: 900,
  },
  server: { proxy: { "/api/v1": process.env.REPRISE_URL ?? "http://127.0.0.1:8080" } },
});
