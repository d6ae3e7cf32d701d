import { expect } from "@playwright/test";
import { links } from "../src/shell/links";
import { button, card, expectAccessible, field, link, openAs, save, test } from "./fixtures";
import { openInbox } from "./inbox";

test("a rule is tried on history, saved, switched off and deleted", async ({ page, demo }) => {
  const backtest = card(page, "When would this have fired?");
  const stored = async () =>
    (await demo.api.GET("/api/v1/policies/alerts")).data?.find(({ name }) => name === "stock-retries")?.entry;
  await openAs(page, `${demo.url}/#/rules`);
  await expect(card(page, "Built-in rules")).toContainText("A route wants 0.25 retries a call");
  await button(page, "New rule").click();
  await field(page, "Name").fill("retry-spike");
  await expect(field(page, "Name")).toHaveAccessibleDescription(/taken/);
  await field(page, "Name").fill("stock-retries");
  await button(page, "Continue").click();

  await test.step("with no traffic to judge, it does not claim that it would have been quiet", async () => {
    await field(page, "Targets").fill("inventroy");
    await button(page, "15m").click();
    await button(page, "Try it").click();
    await expect(backtest).toContainText("Nothing to try it on");
  });

  await test.step("a limit under the shop's everyday retries would have fired, and a high one would not", async () => {
    await field(page, "Targets").fill("inventory");
    await field(page, "Threshold").fill("often");
    await expect(field(page, "Threshold")).toHaveAttribute("aria-invalid", "true");
    await field(page, "Threshold").fill("0.5%");
    await field(page, "Times the baseline").fill("0");
    await field(page, "Smallest count").fill("1");
    await expect(backtest).toContainText("The rule has changed since this result");
    await expect(async () => {
      await button(page, "Try it").click();
      await expect(backtest).toContainText(/It would have fired \d+ time.*orders › inventory/, { timeout: 3000 });
    }).toPass({ timeout: 30_000 });
    await expectAccessible(page);
    await field(page, "Threshold").fill("5");
    await button(page, "Try it").click();
    await expect(backtest).toContainText("It would not have fired, judging 1 route");
    expect(await stored()).toBeUndefined();
  });

  await page.getByRole("checkbox", { name: "demo" }).check();
  await save(page);
  const written = {
    kind: "retry-spike",
    targets: ["inventory"],
    threshold: 5,
    baselineFactor: 0,
    minCount: 1,
    receivers: ["demo"],
  };
  expect(await stored()).toEqual(written);

  await page.goto(`${demo.url}/#/rules`);
  await button(page, "Switch off stock-retries").click();
  await button(page, "Switch off").click();
  await expect(button(page, "Switch on stock-retries")).toBeVisible();
  expect(await stored()).toEqual({ ...written, enabled: false });

  await link(page, "stock-retries").click();
  await button(page, "Delete").click();
  await expect(card(page, "Plan").locator(".plan")).toBeVisible();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page).toHaveURL(/#\/rules$/);
  expect(await stored()).toBeUndefined();
});

test("every kind of rule has its own fields, and says whether it can be tried", async ({ page, demo }) => {
  const kinds = (await demo.api.GET("/api/v1/alert-kinds")).data ?? [];
  expect(kinds).toHaveLength(9);
  await openAs(page, `${demo.url}/#/rules`);
  await expect(card(page, "Built-in rules").getByRole("row")).toHaveCount(10);
  await expect(card(page, "Built-in rules")).not.toContainText(/undefined|null/);
  for (const { kind, fields, hasHistory } of kinds) {
    await page.goto(`${demo.url}/#${links.rule(`my-${kind}`, kind)}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`my-${kind}`);
    // Receivers are ticked, and the switch is a list.
    await expect(page.getByRole("main").getByRole("textbox")).toHaveCount(fields.length - 2);
    await expect(button(page, "Try it")).toHaveCount(hasHistory ? 1 : 0);
  }
});

test("a silence keeps an incident quiet until it is ended, and is kept on record", async ({ page, demo }) => {
  // In a rule, ">" would make it a route.
  const service = "<img data-markup src=x & co";
  const inbox = await openInbox();
  await openAs(
    page,
    `${demo.url}/#${links.newSilence({ target: service })}`,
    await demo.token("night shift", "editor"),
  );
  await expect(field(page, "Target")).toHaveValue(service);
  await field(page, "Comment").fill("Not deployed yet");
  await field(page, "Expires after").fill("31d");
  await page.keyboard.press("Enter");
  await expect(field(page, "Expires after")).toHaveAttribute("aria-invalid", "true");
  await button(page, "8h").click();
  await button(page, "Silence").click();
  await expect(page).toHaveURL(/#\/silences$/);
  await expect(card(page, "In force and scheduled")).toContainText(
    `calls to ${service}Not deployed yetnight shiftIn force`,
  );

  await demo.apply({
    receivers: { quiet: { type: "webhook", url: inbox.url } },
    alerts: { expected: { kind: "service-silent", services: [service], pendingFor: "0s", receivers: ["quiet"] } },
  });
  await link(page, "Alerts").click();
  await card(page, "Open")
    .getByRole("link", { name: `${service} has no agent connected` })
    .click({ timeout: 60_000 });
  await expect(card(page, "Notifications")).toContainText("a silence covers its alerts");
  await expect(page.locator("[data-markup]")).toHaveCount(0);
  expect(inbox.messages).toEqual([]);

  await button(page, `End the silence of calls to ${service}`).click();
  await button(page, "End the silence").click();
  await expect(card(page, "Notifications")).toContainText(/quiet.*Delivered/, { timeout: 20_000 });
  await page.goto(inbox.link("chart"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(service);
  await link(page, "Silences").click();
  await expect(card(page, "Ended")).toContainText(/Not deployed yet.*Ended by night shift/);

  await test.step("one for planned work is scheduled", async () => {
    await button(page, "New silence").click();
    await expect(button(page, "Silence everything")).toBeVisible();
    await field(page, "Comment").fill("Failover");
    await field(page, "Rule").selectOption("brake-on");
    await field(page, "Starts").fill(new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 16));
    await button(page, "Silence").click();
    await expect(card(page, "In force and scheduled")).toContainText(/brake-on everywhere.*Scheduled/);
    await expectAccessible(page);
  });

  const path = { name: "expected" };
  const revision = (await demo.api.GET("/api/v1/policies/alerts/{name}", { params: { path } })).data?.revision;
  await demo.api.DELETE("/api/v1/policies/alerts/{name}", { params: { path, query: { revision } } });
});

test("a viewer who follows a link to silence or pause is told why they cannot", async ({ page, demo }) => {
  await openAs(
    page,
    `${demo.url}/#/silences/new?rule=agents-behind&caller=orders`,
    await demo.token("onlooker", "viewer"),
  );
  await expect(
    page.getByText("You cannot silence agents-behind on calls from orders. This needs the editor"),
  ).toBeVisible();
  await page.goto(`${demo.url}/#/pauses/new?target=inventory`);
  await expect(page.getByText("You cannot pause retries for calls to inventory. This needs the editor")).toBeVisible();
});
