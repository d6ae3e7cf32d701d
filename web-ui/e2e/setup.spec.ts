import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, type Page } from "@playwright/test";
import { button, card, expectAccessible, field, link, openAs, save, test } from "./fixtures";

const row = (page: Page, name: string) => page.getByRole("row", { name });
const dialog = (page: Page) => page.getByRole("dialog");

async function downloaded(page: Page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}

test("a receiver is added and tested, keeps its secrets, and is sent a failed message again", async ({
  page,
  demo,
}) => {
  let status = 404;
  const received: { signed: boolean; body: string }[] = [];
  const hook = createServer(async (request, response) => {
    received.push({ signed: "webhook-signature" in request.headers, body: (await request.toArray()).join("") });
    response.writeHead(status).end();
  })
    .listen(0, "127.0.0.1")
    .unref();
  await once(hook, "listening");

  await openAs(page, `${demo.url}/#/receivers`);
  await button(page, "Add a receiver").click();
  await field(page, "Name").fill("pager");
  await field(page, "URL").fill(`http://127.0.0.1:${(hook.address() as AddressInfo).port}/hook`);
  await field(page, "Signing secret").fill("not base64!");
  await button(page, "Save").click();
  await expect(field(page, "Signing secret")).toHaveAccessibleDescription(/Must be base64/);
  await field(page, "Signing secret").fill("whsec_c2VjcmV0LW9mLXRoZS10ZXN0");
  await button(page, "Save").click();
  await expect(row(page, "pager")).toContainText(/Untried.*No rule/);

  await button(page, "Test pager").click();
  await button(page, "Send the test").click();
  await expect(dialog(page)).toContainText("The receiver answered 404");
  await button(page, "Cancel").click();
  await expect(row(page, "pager")).toContainText("Failing");

  // A waiver that is about to expire fires an alert, with no traffic needed.
  const expires = new Date(Date.now() + 3_600_000).toISOString();
  await demo.apply({
    waivers: { ending: { caller: "paged", target: "paged-store", retries: 3, reason: "Soon over", expires } },
    services: { paged: { calls: { "paged-store": { retries: 3 } } } },
    alerts: { "ending-waivers": { kind: "waiver-expiring", receivers: ["pager"] } },
  });
  await link(page, "1 failed").click({ timeout: 60_000 });
  await expect(row(page, "pager")).toContainText("404");
  status = 200;
  await button(page, "Resend").click();
  await button(page, "Delivered").click();
  await expect(row(page, "pager")).toContainText("Delivered");
  expect(received.at(-1)).toEqual({ signed: true, body: expect.stringContaining("ending-waivers") });

  await page.goto(`${demo.url}/#/receivers`);
  await button(page, "Edit pager").click();
  await expect(field(page, "URL")).toHaveValue("");
  await button(page, "Remove the secret").click();
  await button(page, "Save").click();
  await expect(row(page, "pager")).toContainText("unsigned");
  await button(page, "Test pager").click();
  await button(page, "Send the test").click();
  await expect(page.getByRole("status")).toHaveText("pager accepted the test.");
  expect(received.at(-1)).toEqual({ signed: false, body: expect.stringContaining("reprise-test") });

  await button(page, "Edit pager").click();
  await field(page, "Type").selectOption("email");
  await field(page, "URL").fill("smtp://127.0.0.1:2525");
  await field(page, "From").fill("reprise@example.com");
  await field(page, "To").fill("a@example.com, b@example.com");
  await expectAccessible(page);
  await demo.remove("alerts.ending-waivers", "waivers.ending", "services.paged");
  await button(page, "Save").click();
  await expect(row(page, "pager")).toContainText("to 2 addresses");
  await button(page, "Delete the receiver pager").click();
  await button(page, "Delete").click();
  await expect(row(page, "pager")).toHaveCount(0);
  hook.close();
});

test("a file is planned and applied, and undoes an edit only when told to", async ({ page, demo }) => {
  const file = (retries: string) =>
    `services:\r\n  filed:\r\n    calls:\r\n      filed-störe: {retries: ${retries}}\r\n`;
  const text = field(page, "Policy file, in YAML or JSON");
  const upload = (buffer: Buffer) =>
    page.locator("[type=file]").setInputFiles({ name: "policy.yaml", mimeType: "text/yaml", buffer });
  await openAs(page, `${demo.url}/#/files`);
  await upload(Buffer.from(file("1"), "latin1"));
  await expect(text).toHaveAccessibleDescription(/policy.yaml is not UTF-8 at line 4/);
  await upload(Buffer.from(`\uFEFF${file("9")}`, "utf16le"));
  await expect(text).toHaveValue(/^services.*filed-störe/s);
  await button(page, "Plan").click();
  await expect(card(page, "Plan")).toContainText(/would be refused.*Line 4/);
  await expect(button(page, "Apply")).toBeDisabled();

  await text.fill(file("1"));
  await expect(card(page, "Plan")).toBeHidden();
  await button(page, "Plan").click();
  await button(page, "Apply").click();
  await expect(card(page, "Applied")).toContainText("1 entry changed");

  async function edit(retries: number) {
    const path = { name: "filed" };
    const revision = (await demo.api.GET("/api/v1/policies/services/{name}", { params: { path } })).data?.revision;
    await demo.api.PUT("/api/v1/policies/services/{name}", {
      params: { path, query: { revision, comment: "In the night" } },
      body: { calls: { "filed-störe": { retries } } },
    });
  }
  await edit(0);
  await button(page, "Plan").click();
  await expect(card(page, "Drift")).toContainText("In the night");
  await expect(button(page, "Apply")).toBeDisabled();
  await expectAccessible(page);
  await field(page, "Overwrite the drift").check();
  await edit(2);
  await button(page, "Apply").click();
  await expect(page.getByRole("alert")).toContainText("Nothing was applied");
  await button(page, "Plan again").click();
  await field(page, "Overwrite the drift").check();
  await button(page, "Apply").click();
  await expect(card(page, "Applied")).toContainText("undid 1 change");
  expect(await demo.entry("filed")).toEqual({ calls: { "filed-störe": { retries: 1 } } });

  await text.fill("");
  await field(page, "Also delete").fill("services.filed");
  await button(page, "Plan").click();
  await button(page, "Apply").click();
  await expect(card(page, "Applied")).toBeVisible();
  await expect(demo.entry("filed")).rejects.toThrow(/not-found/);
});

test("Resilience4j settings are imported, mapped and applied, and come out again in each format", async ({
  page,
  demo,
}) => {
  await openAs(page, `${demo.url}/#/files/import`);
  await field(page, "Service").fill("legacy");
  await field(page, "Spring YAML or properties").fill("resilience4j.retry.instances.stockClient.maxAttempts=5\n");
  await button(page, "Convert").click();
  const rules = card(page, "What will behave differently");
  await expect(rules).toContainText("Lowered from 4 retries to 2");
  await button(page, "Map stockClient to another target").click();
  await page.keyboard.type("legacy-stock");
  await expect(button(page, "Review the plan")).toBeDisabled();
  await button(page, "Convert").click();
  await expect(rules).toContainText("4 retries in the source, 2 to legacy-stock");
  await button(page, "Review the plan").click();
  await expectAccessible(page);
  await button(page, "Apply").click();
  await expect(card(page, "Applied")).toBeVisible();
  expect((await demo.entry("legacy"))?.calls?.["legacy-stock"]?.retries).toBe(2);

  await link(page, "Export").click();
  expect(await downloaded(page)).toEqual({ name: "policy.yaml", text: expect.stringContaining("legacy-stock:") });
  await button(page, "Istio").click();
  await field(page, "Service").fill("legacy");
  await expect(page.getByRole("figure")).toContainText("attempts: 2");
  await field(page, "Runs an agent").selectOption("Yes");
  await expect(page.getByRole("figure")).toContainText(/^(?!.*attempts: 2).*attempts: 0/s);
  await button(page, "gRPC service config").click();
  await expect(page.getByRole("figure", { name: "legacy-service-config.json" })).toContainText("methodConfig");
  await button(page, "Agent snapshot").click();
  await expect(page.getByRole("figure", { name: "legacy.snapshot" })).toBeVisible();
  expect((await downloaded(page)).text).toContain("legacy-stock");
  await button(page, "JSON Schema").click();
  await expect(page.getByRole("figure", { name: "policy.schema.json" })).toBeVisible();
  expect(JSON.parse((await downloaded(page)).text).properties).toHaveProperty("services");
  await demo.remove("services.legacy");
});

test("a cap and a waiver change what is explained, linted and audited", async ({ page, demo }) => {
  const refund = { match: { method: "POST", path: "/refunds/*" }, retries: 0 };
  await demo.apply({
    services: {
      door: { layer: "gateway", calls: { till: { template: "payment", operations: { refund } } } },
      till: { hosts: ["till.internal"] },
    },
  });
  const explain = `${demo.url}/#/explain?caller=door&target=till`;
  await openAs(page, explain);
  await expect(card(page, "door › till")).toContainText("1 retry · 2 attempts");
  await button(page, "Of an HTTP request").click();
  await field(page, "Target").clear();
  await field(page, "Method").fill("POST");
  await field(page, "URL").fill("http://till.internal/refunds/7");
  await expect(card(page, "door › till · refund")).toContainText("0 retries · 1 attempt");

  await page.goto(`${demo.url}/#/layers`);
  await link(page, "Gateway").click();
  await field(page, "Most retries").fill("2");
  await save(page);
  await page.goto(explain);
  await expect(card(page, "door › till")).toContainText("The gateway layer's cap is 2");
  await page.goto(`${demo.url}/#/layer?name=gateway`);
  await button(page, "Reset the layer gateway").click();
  await expect(dialog(page)).toContainText("door › till");
  await dialog(page).getByRole("button", { name: "Reset" }).click();
  await expect(field(page, "Most retries")).toHaveValue("");

  await page.goto(`${demo.url}/#/waivers`);
  await button(page, "Grant a waiver").click();
  await field(page, "Caller").fill("door");
  await field(page, "Target").fill("till");
  await field(page, "Most retries").fill("3");
  await field(page, "Days until it expires").fill("30");
  await field(page, "Reason").fill("A lost charge costs more");
  await button(page, "Grant").click();
  await expect(row(page, "door › till")).toContainText("A lost charge costs more");
  await button(page, "Expired").click();
  await expect(row(page, "door › till")).toHaveCount(0);

  await page.goto(`${demo.url}/#/lint`);
  await field(page, "Service").fill("door");
  await field(page, "Finding").selectOption("waived");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/A lost charge costs more.*door › till/]);
  await page.getByRole("button", { name: /^Warnings/ }).click();
  await expect(page.getByText("No finding matches")).toBeVisible();

  await page.goto(`${demo.url}/#/waivers`);
  await button(page, "End the waiver door-till").click();
  await expect(card(page, "Policies in force")).toContainText("3 → 1");
  await field(page, "Comment").fill("No longer needed");
  await button(page, "End").click();
  await expect(row(page, "door › till")).toHaveCount(0);

  await page.goto(`${demo.url}/#/audit`);
  await field(page, "Kind").selectOption("waiver");
  await field(page, "Subject").fill("door-till");
  await expect(page.locator("tbody tr")).toHaveText([/No longer needed/, /A lost charge/]);
  await field(page, "To").fill("2020-01-01");
  await expect(page.getByText("No event matches")).toBeVisible();
  await demo.remove("services.door", "services.till");
});
