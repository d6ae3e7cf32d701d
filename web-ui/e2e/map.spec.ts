import { expect } from "@playwright/test";
import { button, card, field, link, openAs, test, tile } from "./fixtures";

test("the map is searched, focused and read by keyboard, and its address restores it", async ({ page, demo }) => {
  await openAs(page, demo.url);
  await page.getByRole("searchbox").fill("ord");
  await card(page, "Matches").getByRole("button", { name: "orders", exact: true }).press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Around orders");

  await tile(page, "orders").press("ArrowLeft");
  await expect(tile(page, "edge")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(card(page, "edge")).toContainText("policy current");
  for (let presses = 0; presses < 3; presses++) await button(page, "Zoom in").click();
  await expect(page).toHaveURL(/zoom=2/);
  const before = await tile(page, "orders").boundingBox();

  await page.reload();
  await expect(tile(page, "edge")).toHaveAttribute("aria-selected", "true");
  const after = await tile(page, "orders").boundingBox();
  expect(after?.width).toBe(before?.width);
  expect(Math.abs((after?.x ?? NaN) - (before?.x ?? NaN))).toBeLessThan(3);
  await tile(page, "edge").press("Escape");
  await expect(card(page, "edge")).toBeHidden();

  await button(page, "Table").click();
  await expect(link(page, "edge › orders")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Map");
});

test("a service with no agent is never shown as calm, and its entry can be deleted", async ({ page, demo }) => {
  await demo.apply({ services: { mute: { calls: { "mute-store": { retries: 1 } } } } });
  await openAs(page, demo.url);
  await expect(tile(page, "mute-store")).toHaveAccessibleName(/No data/);
  await button(page, "Table").click();
  await page.getByRole("button", { name: /^No data/ }).click();
  await expect(page.getByRole("row", { name: "mute › mute-store" })).toContainText("No data");
  await expect(link(page, "edge › orders")).toBeHidden();

  await page.keyboard.press("/");
  await page.keyboard.type("mute\n");
  await expect(page).toHaveTitle("mute · Reprise");
  await expect(page.getByRole("main")).toBeFocused();
  await button(page, "Delete the entry").click();
  await expect(page.getByRole("dialog")).toContainText(/service mute deleted/);
  await field(page, "Comment").fill("Retired");
  await page.keyboard.press("Enter");
  await expect(page.getByText("No policy or agent names this service")).toBeVisible();
  await expect(demo.entry("mute")).rejects.toThrow(/not-found/);
});

test("on a phone the menu leads anywhere, and closes behind it", async ({ page, demo }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await openAs(page, demo.url);
  await expect(link(page, "Pauses")).toBeHidden();
  await button(page, "Menu").click();
  await link(page, "Pauses").click();
  await expect(page).toHaveTitle("Pauses · Reprise");
  await expect(link(page, "Agents")).toBeHidden();
});
