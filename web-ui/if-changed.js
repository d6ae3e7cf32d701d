// Runs one npm script for Maven, unless it has already passed on the same files. Every build of the server comes
// through here, and most have not touched the UI.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const NOT_SOURCE = ["node_modules", "target", "test-results"];

/** @type {(path: string) => string[]} */
const filesUnder = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path)
        .filter((name) => !NOT_SOURCE.includes(name))
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];

/** @type {(input: string, stamp: string, work: () => void) => void} */
function ifChanged(input, stamp, work) {
  const hash = createHash("sha256");
  for (const file of filesUnder(input)) hash.update(`${file}\0`).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}

/** @type {(command: string) => void} */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const script = process.argv[2];
ifChanged(".", `target/${script}.passed`, () => {
  ifChanged("package-lock.json", "node_modules/.installed", () => run("npm ci --include=dev --no-audit --no-fund"));
  run(`npm run ${script}`);
});
