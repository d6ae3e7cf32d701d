// ./bench ui: how long each page takes to be usable on a cold load, with a large fleet reporting.
import { delimiter, dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { type Browser, type BrowserContextOptions, chromium, request } from "@playwright/test";
import type { FleetMap } from "../src/api/schema";
import { launchOptions } from "./chromium";
import { type PageCase, pagesFor, photograph, usable } from "./pages";
import { ADMIN_TOKEN, JARS, runJava } from "./processes";

const TARGET = { millis: 1000, scriptBytes: 300_000 };
/** Long enough to fill the map's ten seconds, and for alerts and brakes to act. */
const WARM_UP_MILLIS = 10_000;
/** Sessions come only from an identity provider, which this server lacks. The page shares its table with tokens. */
const PAGES = pagesFor({ caller: "orders", target: "inventory" }).filter(({ name }) => name !== "sessions");

function options() {
  try {
    const { values } = parseArgs({
      options: {
        json: { type: "boolean" },
        screenshots: { type: "string" },
        loads: { type: "string", default: "3" },
        "java-option": { type: "string", multiple: true, default: [] },
      },
    });
    if (!/^[1-9]\d?$/.test(values.loads)) throw new Error("--loads must be between 1 and 99");
    return values;
  } catch (error) {
    console.error(`${(error as Error).message}\nusage: ./bench ui [--json] [--loads N] [--screenshots DIRECTORY]`);
    process.exit(1);
  }
}

/** A new profile has nothing cached, and only the session's cookie. */
async function coldLoad(browser: Browser, profile: BrowserContextOptions, each: PageCase, screenshots?: string) {
  const context = await browser.newContext(profile);
  try {
    const page = await context.newPage();
    const scripts: Promise<Buffer>[] = [];
    page.on("response", (response) => {
      if (response.request().resourceType() === "script") scripts.push(response.body());
    });
    await page.goto(`/#${each.path}`, { waitUntil: "commit" });
    await usable(page, { ...each, empty: undefined }).catch((cause) => {
      throw new Error(`The page ${each.name} never showed ${each.shows}.`, { cause });
    });
    // Once the frame that holds it has been drawn.
    const millis = await page.evaluate(
      () =>
        new Promise<number>((done) => requestAnimationFrame(() => window.setTimeout(() => done(performance.now())))),
    );
    const scriptBytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
    if (screenshots) await photograph(page, resolve(process.env.INIT_CWD ?? "", screenshots), each);
    return { millis: Math.round(millis), scriptBytes };
  } finally {
    await context.close();
  }
}

async function measure(baseURL: string, loads: number, screenshots?: string) {
  const api = await request.newContext({ baseURL, extraHTTPHeaders: { "X-Requested-With": "bench" } });
  await api.post("/api/v1/session", { data: { token: ADMIN_TOKEN }, failOnStatusCode: true });
  const profile = { baseURL, storageState: await api.storageState(), viewport: { width: 1440, height: 900 } };
  const browser = await chromium.launch(launchOptions);
  try {
    await setTimeout(WARM_UP_MILLIS);
    const pages = [];
    for (const each of PAGES) {
      const runs = [];
      for (let run = 1; run <= loads; run++) {
        runs.push(await coldLoad(browser, profile, each, run === loads ? screenshots : undefined));
      }
      const times = runs.map(({ millis }) => millis).sort((a, b) => a - b);
      pages.push({
        page: each.name,
        medianMillis: times[Math.floor(loads / 2)] as number,
        slowestMillis: Math.max(...times),
        scriptBytes: Math.max(...runs.map(({ scriptBytes }) => scriptBytes)),
      });
    }
    const { services, routes }: FleetMap = await (await api.get("/api/v1/map", { failOnStatusCode: true })).json();
    return {
      services: services.length,
      routes: routes.length,
      routesReporting: routes.filter(({ load }) => load?.calls).length,
      agents: services.reduce((sum, { agents }) => sum + agents, 0),
      loads,
      pages,
    };
  } finally {
    await Promise.all([browser.close(), api.dispose()]);
  }
}

function print({ services, routes, routesReporting, agents, loads, pages }: Awaited<ReturnType<typeof measure>>) {
  console.log(`${services} services, ${routes} routes (${routesReporting} reporting), ${agents} agents.`);
  console.log(`Cold loads a page: ${loads}. Targets: ${TARGET.millis} ms, ${TARGET.scriptBytes / 1000} kB.\n`);
  const row = (name: string, ...cells: (string | number)[]) =>
    console.log(name.padEnd(20) + cells.map((cell) => String(cell).padStart(12)).join(""));
  row("page", "median ms", "slowest ms", "script kB", "target");
  for (const { page, medianMillis, slowestMillis, scriptBytes } of pages) {
    const met = medianMillis <= TARGET.millis && scriptBytes < TARGET.scriptBytes;
    row(page, medianMillis, slowestMillis, Math.round(scriptBytes / 1000), met ? "met" : "MISSED");
  }
}

const { json, loads, screenshots, "java-option": javaOptions } = options();
const classPath = [JARS.benchmarks, join(dirname(JARS.benchmarks), "lib", "*")].join(delimiter);
const fleet = await runJava(
  [...javaOptions, `-Dreprise.server.jar=${JARS.server}`, "-cp", classPath, "io.reprise.bench.ui.BusyServer"],
  /The fleet is calling, at (\S+)\s/,
);
try {
  const result = await measure(fleet.printed[1] as string, Number(loads), screenshots);
  if (json) console.log(JSON.stringify(result, null, 2));
  else print(result);
} finally {
  await fleet.stop();
}
