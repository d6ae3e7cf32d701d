import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import axe from "axe-core";
import createClient, { type Client } from "openapi-fetch";
import type { paths, Role } from "../src/api/schema";
import { ADMIN_TOKEN, JARS, QUICK_START, runJava } from "./processes";

export class Demo {
  readonly url: string;
  readonly signInLink: string;
  private readonly controls: string;
  /** As the admin. Rejects if refused. */
  readonly api: Client<paths>;

  constructor(signInLink: string, controls: string) {
    this.url = new URL(signInLink).origin;
    this.signInLink = signInLink;
    this.controls = controls;
    this.api = createClient<paths>({ baseUrl: this.url, headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
    this.api.use({
      async onResponse({ response }) {
        if (!response.ok) throw new Error(await response.text());
      },
    });
  }

  async switchFault(state: "on" | "off") {
    await fetch(`${this.controls}fault/${state}`, { method: "POST" });
  }

  /** Has orders make one call to inventory that always fails, and tells how many attempts arrived. */
  async probe(): Promise<{ attempts: number; reason: string }> {
    return (await fetch(`${this.controls}probe`, { method: "POST" })).json();
  }

  async token(name: string, role: Role): Promise<string> {
    return (await this.api.POST("/api/v1/tokens", { body: { name, role } })).data?.secret ?? "";
  }

  async entry(name: string) {
    return (await this.api.GET("/api/v1/policies/services/{name}", { params: { path: { name } } })).data?.entry;
  }

  /** Applies a policy file, given as an object, over whatever earlier tests changed by hand. */
  async apply(file: object, comment?: string) {
    await this.api.POST("/api/v1/apply", {
      params: { query: { comment, overwrite: true } },
      body: JSON.stringify(file),
      bodySerializer: (text) => text,
    });
  }

  /** Deletes entries, given as paths such as `services.orders`. */
  async remove(...paths: string[]) {
    await this.api.POST("/api/v1/apply", {
      params: { query: { delete: paths, overwrite: true } },
      body: "{}",
      bodySerializer: (text) => text,
    });
  }
}

/** Chromium logs every refused request, and the UI asks for some by design, such as whether it has a session. */
const EXPECTED_NOISE = /^Failed to load resource: (.* status of (401|404|409|422)|net::ERR_CONNECTION_REFUSED)/;

export const test = base.extend<object, { demo: Demo }>({
  demo: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const { printed, stop } = await runJava(
        [QUICK_START, `-Dreprise.server.jar=${JARS.server}`, "-jar", JARS.demo],
        /Sign in: +(\S+)\s+Controls: +(\S+)\s/,
      );
      await use(new Demo(printed[1] as string, printed[2] as string));
      await stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  // Every test also fails on a script error, a console error (which a CSP violation is) or a request to another host.
  page: async ({ page }, use) => {
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !EXPECTED_NOISE.test(message.text())) complaints.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1") complaints.push(request.url());
    });
    await use(page);
    expect(complaints).toEqual([]);
  },
});

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const tile = (page: Page, name: string) => page.getByRole("option", { name: `${name}: ` });

export async function submitToken(page: Page, token: string) {
  await field(page, "Token").fill(token);
  await page.keyboard.press("Enter");
}

export async function openAs(page: Page, url: string, token = ADMIN_TOKEN) {
  await page.goto(url);
  await submitToken(page, token);
  await expect(card(page, "Fleet status")).toBeVisible();
}

/** Opens a draft's plan, and waits for it. */
export async function review(page: Page) {
  await button(page, "Review").click();
  await expect(card(page, "Plan").locator(".plan")).toBeVisible();
}

export async function save(page: Page) {
  await review(page);
  await button(page, "Apply").click();
  await expect(card(page, "Unsaved changes")).toBeHidden();
}

export async function expectAccessible(page: Page) {
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  // The builder would load axe twice for each check, although moving between pages keeps the document.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await new AxeBuilder({ page, axeSource: ";" })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    page.url(),
  ).toEqual([]);
}
