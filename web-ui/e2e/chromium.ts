import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((directory) => ["chromium", "chromium-browser"].map((name) => join(directory, name)));
const chromium = process.env.CHROMIUM || onPath.find((path) => existsSync(path));
if (!chromium) throw new Error("The browser tests need chromium on the PATH, or its path in CHROMIUM.");

export const launchOptions = {
  executablePath: chromium,
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
  ],
};
