import { expect } from "@playwright/test";
import { button, card, expectAccessible, field, link, openAs, save, test, tile } from "./fixtures";

test("a policy edited in the browser is obeyed, and a fault fires an alert that then resolves", async ({
  page,
  demo,
}) => {
  const status = card(page, "Fleet status");

  await test.step("the printed link signs in and leaves no code behind", async () => {
    await page.goto(demo.signInLink);
    await expect(page).toHaveURL(`${demo.url}/#/`);
    await button(page, "Table").click();
    await link(page, "orders › inventory").click();
    await expect(page).toHaveTitle("orders › inventory · Reprise");
    await page.goBack();
    await expect(page).toHaveURL(`${demo.url}/#/?view=table`);
    await page.goForward();
  });

  await test.step("the running service obeys lower retries within a second", async () => {
    await expect.poll(() => demo.probe()).toMatchObject({ attempts: 3 });
    await link(page, "Policy").click();
    await field(page, "Retries").fill("1");
    await page.keyboard.press("Enter");
    await expect(field(page, "Comment")).toBeFocused();
    await page.keyboard.type("One retry is enough");
    const saved = page.waitForResponse((response) => response.request().method() === "PUT");
    await button(page, "Apply").click();
    await saved;
    await expect
      .poll(() => demo.probe(), { timeout: 1000, intervals: [50] })
      .toEqual({ attempts: 2, reason: "retries_used_up" });
    await expect(page.locator(".page-head")).toContainText("1 retry · 2 attempts");
    await expect(page.locator(".page-head")).toContainText("policy current");
  });

  await test.step("more than the cap is refused, naming layer and cap", async () => {
    await field(page, "Retries").fill("5");
    await expect(field(page, "Retries")).toHaveAccessibleDescription(/5 is above the service layer's cap of 2/);
    await button(page, "Review").click();
    await expect(page.getByRole("dialog")).toContainText(/would be refused.*service layer's cap of 2/);
    await expectAccessible(page);
    await button(page, "Cancel").click();
    await button(page, "Discard").click();
    await expect(field(page, "Retries")).toHaveValue("1");
  });

  await test.step("the map shows a fault as it happens, and stays still", async () => {
    await link(page, "Map").click();
    await expect(tile(page, "inventory")).toHaveAccessibleName(/Calm/);
    await button(page, "Zoom in").click();
    await expect(page).toHaveURL(/zoom=/);
    const before = await tile(page, "inventory").boundingBox();
    await demo.switchFault("on");
    await expect(tile(page, "inventory")).toHaveAccessibleName(/High, Alert.*Braked/, { timeout: 30_000 });
    await expect(card(page, "Worst routes")).toContainText("orders › inventory");
    expect(await tile(page, "inventory").boundingBox()).toEqual(before);
    await expectAccessible(page);
  });

  await test.step("the alert leads to its route, where the brake has stopped retries", async () => {
    await card(page, "Firing alerts").getByRole("link", { name: "orders › inventory" }).click();
    await expect(status).toContainText(/firing/i);
    await expect(card(page, "Brake on inventory")).toContainText("Overloaded", { timeout: 30_000 });
    await expect(card(page, "Brake on inventory").getByRole("table")).toContainText("100%");
    await expect(card(page, "Why retries were refused")).toContainText("Brake");
    await expect(card(page, "Top causes")).toContainText("503");
    await expect(page.locator(".recharts-area-curve")).toHaveCount(3);
    await expectAccessible(page);
  });

  await test.step("the alert resolves once the fault is off", async () => {
    await demo.switchFault("off");
    await expect(status).toContainText("No alerts", { timeout: 40_000 });
    await expect(card(page, "Brake on inventory")).toContainText("Healthy", { timeout: 30_000 });
    await link(page, "Alerts").click();
    await expect(card(page, "Past").getByRole("row", { name: "orders › inventory" }).first()).toContainText("Resolved");
  });
});

test("a pause stops a route's retries until it is resumed, and both are recorded", async ({ page, demo }) => {
  await openAs(page, `${demo.url}/#/route?caller=orders&target=inventory`, await demo.token("operator", "editor"));
  await button(page, "Pause retries").click();
  await field(page, "Reason").fill("Stock import");
  await field(page, "Expires after").fill("soon");
  await page.keyboard.press("Enter");
  await expect(field(page, "Expires after")).toHaveAccessibleDescription(/Must be a duration/);
  await expectAccessible(page);
  await field(page, "Expires after").fill("10m");
  await page.keyboard.press("Enter");
  await expect(button(page, "Pause retries")).toBeFocused();
  await expect.poll(() => demo.probe()).toEqual({ attempts: 1, reason: "paused" });
  await expect(page.locator(".page-head")).toContainText("0 retries · 1 attempt");

  await link(page, "Map").click();
  await expect(tile(page, "inventory")).toHaveAccessibleName(/Paused/);
  await link(page, "Paused: orders › inventory").click();
  await button(page, "Resume").click();
  await field(page, "Reason").fill("Import done");
  await page.keyboard.press("Enter");
  await expect(card(page, "In force")).toContainText("Nothing is paused");
  await expect(card(page, "Record")).toContainText(/Stock import.*operator.*Import done.*operator/);
  await expect.poll(() => demo.probe(), { timeout: 20_000 }).toMatchObject({ reason: "retries_used_up" });
});

test("the alert rule is edited, and a webhook is added to it", async ({ page, demo }) => {
  await openAs(page, `${demo.url}/#/alerts/settings`);
  await button(page, "Add a webhook").click();
  await field(page, "Name").fill("on-call");
  await field(page, "URL").fill("not a URL");
  await page.keyboard.press("Enter");
  await expect(field(page, "URL")).toHaveAttribute("aria-invalid", "true");
  await field(page, "URL").fill(`${demo.url}/no-such-hook`);
  await page.keyboard.press("Enter");
  await page.getByRole("checkbox", { name: "on-call" }).check();
  // Low enough for the shop's everyday retries to fire it.
  await field(page, "Threshold").fill("0.001");
  await field(page, "Fewest retries").fill("1");
  await save(page);
  await expect(card(page, "Delivery failures")).toContainText(/on-call.*40[45]/, { timeout: 20_000 });

  await field(page, "Threshold").clear();
  await field(page, "Fewest retries").clear();
  await save(page);
  const rules = await demo.api.GET("/api/v1/policies/alerts");
  expect(rules.data?.[0]?.entry).toEqual({ receivers: ["demo", "on-call"] });
});
