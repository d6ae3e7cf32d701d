// Node.js 20 cannot run TypeScript by itself.
import { join } from "node:path";
import { runnerImport } from "vite";

await runnerImport(join(import.meta.dirname, "bench.ts"), { configFile: false, logLevel: "error" });
