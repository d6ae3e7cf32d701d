import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const built = (path: string) => join(import.meta.dirname, "../..", path);

export const JARS = {
  server: built("server/app/target/quarkus-app/quarkus-run.jar"),
  demo: built("demo/target/reprise-demo.jar"),
  benchmarks: built("benchmarks/target/reprise-benchmarks.jar"),
  agent: built("agent/bundle/target/reprise-agent.jar"),
};

/** A short-lived JVM never earns back the optimising compiler's work. */
export const QUICK_START = "-XX:TieredStopAtLevel=1";

export const ADMIN_TOKEN: string = randomUUID();

export type Running = { printed: RegExpExecArray; stop(): Promise<void> };

/** Runs Java on free ports and in a directory of its own, and waits until its output matches `ready`. */
export async function runJava(args: string[], ready: RegExp, variables: Record<string, string> = {}): Promise<Running> {
  const directory = mkdtempSync(join(tmpdir(), "reprise-browser-test-"));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("REPRISE_"));
  const java = spawn(process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin/java") : "java", args, {
    env: {
      ...Object.fromEntries(inherited),
      REPRISE_PORT: "0",
      REPRISE_DATA_DIR: directory,
      REPRISE_CACHE_DIR: directory,
      REPRISE_ADMIN_TOKEN: ADMIN_TOKEN,
      ...variables,
    },
  });
  const kill = () => java.kill();
  process.once("exit", kill);
  const ended = once(java, "close");
  let output = "";
  const printed = await new Promise<RegExpExecArray>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      const match = ready.exec(output);
      if (match) resolve(match);
    };
    java.stdout.on("data", read);
    java.stderr.on("data", read);
    ended.then(() => reject(new Error(`java ${args.join(" ")} ended before it was ready:\n${output}`)), reject);
  });
  return {
    printed,
    async stop() {
      kill();
      await ended;
      process.off("exit", kill);
      rmSync(directory, { recursive: true, force: true });
    },
  };
}
