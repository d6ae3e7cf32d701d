import { expect, type Page } from "@playwright/test";
import type { RouteTraffic } from "../src/api/schema";
import { button, card, expectAccessible, field, openAs, test } from "./fixtures";

const ROUTE = "/#/route?caller=edge&target=orders";
const chart = (page: Page) => page.getByRole("slider", { name: "Calls and attempts over time" });

test("a route's period and operation are chosen, and kept in the address", async ({ page, demo }) => {
  await openAs(page, `${demo.url}${ROUTE}&last=soon`);
  await expect(page.getByText("“soon” is not a length")).toBeVisible();

  await test.step("a month is drawn in hours, and what came before the demo as no data", async () => {
    await button(page, "30d").click();
    await expect(page).toHaveURL(/last=30d/);
    await expect(card(page, "Figures")).toContainText(/Mean of the period.*steps of \d h/);
    await chart(page).press("Home");
    await expect(chart(page)).toHaveAttribute("aria-valuetext", /Calls no data, Attempts no data/);
    await chart(page).press("End");
    await expect(chart(page)).toHaveAttribute("aria-valuetext", /Calls \d+, Attempts \d+/);
  });

  await test.step("dragging zooms in, and a period with no data shows no figure", async () => {
    const { x = 0, y = 0, width = 0 } = (await chart(page).boundingBox()) ?? {};
    await page.mouse.move(x + width * 0.2, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.4, y + 20);
    await page.mouse.up();
    await expect(page).toHaveURL(/from=.*&to=/);
    await expect(card(page, "Calls and attempts")).toContainText("nothing is known of its calls");
    await expect(card(page, "Figures").getByRole("definition")).toHaveText(Array(6).fill("no data"));
    await page.goBack();
    await expect(button(page, "30d")).toHaveAttribute("aria-pressed", "true");
  });

  await test.step("dates that make no period are refused", async () => {
    await button(page, "Choose a period").click();
    await field(page, "From").fill("2020-01-01T00:00");
    await expect(page.getByRole("dialog")).toContainText("at most 30 days");
    await button(page, "Cancel").click();
  });

  await test.step("each operation has only its own calls", async () => {
    await button(page, "5m").click();
    await expect(card(page, "Figures")).toContainText("Now");
    await button(page, "Calls that name none").click();
    await expect(field(page, "Operation")).toHaveValue("(none)");
    await field(page, "Operation").selectOption("checkout");
    await expect(page).toHaveURL(/operation=checkout/);
    // The shop makes 5 checkouts a second among its 55 calls.
    await expect(card(page, "Figures")).toContainText(/Calls\d(\.\d)?\/s/);
    await expect(card(page, "Instances").getByRole("row")).toHaveCount(2);
  });
});

test("dropped reports and overflow are shown as such", async ({ page, demo }) => {
  // The demo stays within every limit, so its real answer is amended.
  await page.route("**/api/v1/traffic?*", async (route) => {
    const real: RouteTraffic = await (await route.fetch()).json();
    const instances = [{ ...real, instance: "(overflow)", host: "" }];
    await route.fulfill({
      json: { ...real, droppedReports: 3, operations: ["", "(overflow)"], instances, instancesOmitted: 7 },
    });
  });
  await openAs(page, `${demo.url}${ROUTE}`);
  await expect(page.getByText(/3 reports dropped by agents of edge.*may be too low/)).toBeVisible();
  await expect(page.getByText(/Overflow: edge has more operations/)).toBeVisible();
  await expect(card(page, "Instances")).toContainText(/All instances past the limit.*7 more instances/);
  await expectAccessible(page);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
