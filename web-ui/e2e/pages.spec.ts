import { expect } from "@playwright/test";
import { expectAccessible, openAs, test } from "./fixtures";

const PAGES = {
  "/": "Services",
  "/service?name=orders": "orders",
  "/service/settings?name=orders": "orders",
  "/route?caller=orders&target=inventory": "orders › inventory",
  "/route/policy?caller=edge&target=orders&section=checkout": "edge › orders",
  "/alerts": "Alerts",
  "/alerts/settings": "Alerts",
  "/pauses": "Pauses",
  "/tokens": "Tokens",
  "/tokens/new": "New token",
};

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  test(`every page is accessible and fits, ${colorScheme} at ${width} pixels`, async ({ page, demo }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await openAs(page, demo.url);
    for (const [path, title] of Object.entries(PAGES)) {
      await page.goto(`${demo.url}/#${path}`);
      await expect(page).toHaveTitle(`${title} · Reprise`);
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(width);
    }
  });
}

test("the heaviest first load transfers under 300 kB of script", async ({ page, demo }) => {
  const scripts: Promise<{ responseBodySize: number }>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.request().sizes());
  });
  await openAs(page, `${demo.url}/#/route?caller=orders&target=inventory`);
  await expect(page.locator(".recharts-area-curve")).toHaveCount(3);
  const sizes = (await Promise.all(scripts)).map(({ responseBodySize }) => responseBodySize);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
});
