import { expect, type Page } from "@playwright/test";
import { button, card, expectAccessible, field, link, openAs, test, tile } from "./fixtures";
import { openInbox } from "./inbox";

const PHONE = { width: 360, height: 740 };

test.use({ hasTouch: true });

/** Neither the page nor a dialog on it scrolls sideways. */
async function expectFit(page: Page) {
  const excess = () =>
    [...document.querySelectorAll("html, dialog")].map((each) => each.scrollWidth - each.clientWidth);
  expect(Math.max(...(await page.evaluate(excess))), page.url()).toBe(0);
}

test("a policy edited in the browser is obeyed, and a fault is traced, stopped from a phone and resolved", async ({
  page,
  demo,
}) => {
  test.slow();
  const status = card(page, "Fleet status");
  const inbox = await openInbox();
  await demo.apply({
    receivers: { phone: { type: "webhook", url: inbox.url } },
    alerts: { "retry-spike": { receivers: ["demo", "phone"] } },
  });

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
    await expect(card(page, "Plan").locator(".plan")).toBeVisible();
    await field(page, "Comment").fill("One retry is enough");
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
    await expect(page.getByRole("dialog")).toBeHidden();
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

  await test.step("the incident leads to its route in one click, which says why", async () => {
    await card(page, "Open incidents").getByRole("link", { name: "orders › inventory" }).click();
    await expect(status).toContainText(/firing/i);
    await expect(card(page, "Brake on inventory")).toContainText("Overloaded", { timeout: 30_000 });
    await expect(card(page, "Brake on inventory").getByRole("table")).toContainText("100%");
    await expect(card(page, "Figures")).toContainText(/Attempts per call1\.00.*Calls failing100%/);
    await expect(card(page, "Why retries were refused")).toContainText("Brake");
    await expect(card(page, "Top causes")).toContainText("503");
    await expect(card(page, "Latency of retried calls")).toContainText(/p50 [\d.]+ m?s, p99 [\d.]+ m?s/);
    await expect(card(page, "Instances")).toContainText("503");
    await expectAccessible(page);
  });

  await test.step("its charts mark the alert and the change just before", async () => {
    await button(page, "15m").click();
    const chart = card(page, "Calls and attempts");
    await expect(chart).toContainText("Alert open");
    await expect(chart.getByRole("link", { name: "One retry is enough" })).toHaveAttribute(
      "href",
      /revision\?number=\d/,
    );
    await expect(card(page, "Alerts and policy changes")).toContainText(/One retry is enough.*retries 2 → 1/);
  });

  await page.setViewportSize(PHONE);

  await test.step("on a phone, the notification's links open the incident and its chart", async () => {
    await expect.poll(() => inbox.messages.map(({ status }) => status)).toEqual(["firing"]);
    await page.goto(inbox.link("incident"));
    await expect(card(page, "Who is affected")).toContainText(/inventory.*orders, edge/);
    await expect(card(page, "Top causes")).toContainText("503");
    await expect(card(page, "Policy changes just before")).toContainText("One retry is enough");
    await expect(card(page, "Notifications")).toContainText(/phone.*Delivered/);
    await expectFit(page);
    await expectAccessible(page);

    await page.goto(inbox.link("chart"));
    await expect(page).toHaveTitle("orders › inventory · Reprise");
    const chart = page.getByRole("slider", { name: "Calls and attempts over time" });
    await chart.tap({ position: { x: ((await chart.boundingBox())?.width ?? 0) - 3, y: 50 } });
    await expect(chart).toHaveAttribute("aria-valuetext", /Calls \d+, Attempts \d+/);
    await expectFit(page);
  });

  await test.step("its other links pause and silence, with only a reason left to type", async () => {
    await page.goto(inbox.link("pause"));
    await expect(page.getByRole("dialog")).toContainText("Pause retries for calls to inventory");
    await field(page, "Reason").fill("Let it recover");
    await expectFit(page);
    await button(page, "Pause").tap();
    await expect.poll(() => demo.probe()).toEqual({ attempts: 1, reason: "paused" });

    await page.goto(inbox.link("silence"));
    await expect(field(page, "Target")).toHaveValue("inventory");
    await field(page, "Comment").fill("On it");
    await expectFit(page);
    await button(page, "Silence").tap();
    await status.getByRole("link", { name: /^Firing, silenced/ }).tap();
    await expect(page.getByText(/Notifications are silenced.*On it/)).toBeVisible();
    await expect(page.getByText(/Retries are paused.*Let it recover/)).toBeVisible();

    await link(page, "Open the route").tap();
    await expect(card(page, "Why retries were refused")).toContainText("Paused");
    await button(page, "Resume").tap();
    await field(page, "Reason").fill("Fixed");
    await page.keyboard.press("Enter");
    await button(page, "End the silence of calls to inventory").tap();
    await button(page, "End the silence").tap();
    await expect(page.getByText("Notifications are silenced")).toBeHidden();
  });

  await test.step("the incident resolves once the fault is off", async () => {
    await demo.switchFault("off");
    await expect(status).toContainText("No incidents", { timeout: 60_000 });
    await expect(card(page, "Brake on inventory")).toContainText("Healthy", { timeout: 30_000 });
    await link(page, "No incidents").tap();
    await expect(card(page, "Past").getByRole("row", { name: "inventory" }).first()).toContainText(
      /Resolved.*503.*phone/,
    );
    await expect.poll(() => inbox.messages.map(({ status }) => status)).toEqual(["firing", "resolved"]);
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
  await expect(card(page, "Ended")).toContainText(/Stock import.*operator.*Import done.*operator/);
  await expect.poll(() => demo.probe(), { timeout: 20_000 }).toMatchObject({ reason: "retries_used_up" });
});
