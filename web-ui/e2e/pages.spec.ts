import { expect } from "@playwright/test";
import { expectAccessible, openAs, test } from "./fixtures";
import { LOOKS, pagesFor, photograph, usable, wear } from "./pages";

const LIVE = { caller: "orders", target: "inventory" };
const MARKUP = { caller: '<b data-markup>a "caller"</b> & a long name', target: "<img data-markup src=x>" };

// Each theme and each width once, the narrow one with names that are long and hold markup.
for (const [look, route] of [
  [LOOKS[0], LIVE],
  [LOOKS[1], MARKUP],
] as const) {
  test(`every page is accessible, fits and keeps names as text, ${look.colorScheme} at ${look.width} pixels`, async ({
    page,
    demo,
  }) => {
    if (route === MARKUP) {
      const expires = new Date(Date.now() + 30 * 86_400_000).toISOString();
      const file = {
        services: { [route.caller]: { calls: { [route.target]: { retries: 1, backoff: { jitter: "none" } } } } },
        waivers: { [route.caller]: { ...route, retries: 3, reason: route.target, expires } },
        // No rule chooses it, so it is sent nothing.
        receivers: { [route.caller]: { url: demo.url } },
      };
      await demo.apply(file, route.target);
      await demo.token(route.caller, "viewer");
    }
    test.setTimeout(pagesFor(route).length * 10_000);
    await wear(page, look);
    await openAs(page, demo.url);
    for (const each of pagesFor(route)) {
      await test.step(each.name, async () => {
        await page.goto(`${demo.url}/#${each.path}`);
        await usable(page, each);
        await expectAccessible(page);
        const { markup, width } = await page.evaluate(() => ({
          markup: document.querySelectorAll("[data-markup]").length,
          width: document.documentElement.scrollWidth,
        }));
        expect.soft(markup, each.name).toBe(0);
        expect.soft(width, each.name).toBeLessThanOrEqual(look.width);
        if (process.env.SCREENSHOTS && route === LIVE) {
          await photograph(page, process.env.SCREENSHOTS, each);
          await wear(page, look);
        }
      });
    }
    if (route === MARKUP) await demo.remove(`receivers.${route.caller}`, `waivers.${route.caller}`);
  });
}

test("the heaviest first load transfers under 300 kB of script", async ({ page, demo }) => {
  const scripts: Promise<{ responseBodySize: number }>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.request().sizes());
  });
  await openAs(page, `${demo.url}/#/route?caller=orders&target=inventory`);
  await expect(page.getByRole("slider").first()).toBeAttached();
  const sizes = (await Promise.all(scripts)).map(({ responseBodySize }) => responseBodySize);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
});

test("the script is one gzipped file under 300 kB, with the security headers", async ({ demo, request }) => {
  const scripts = [...(await (await request.get(demo.url)).text()).matchAll(/"(\/assets\/[^"]+\.js)"/g)];
  expect(scripts).toHaveLength(1);
  const address = `${demo.url}${scripts[0]?.[1]}`;

  const gzipped = await request.get(address);
  expect(gzipped.headers()).toMatchObject({ "content-encoding": "gzip", "x-content-type-options": "nosniff" });
  expect(Number(gzipped.headers()["content-length"])).toBeLessThan(300_000);
  const plain = await request.get(address, { headers: { "Accept-Encoding": "identity" } });
  expect((await plain.body()).equals(await gzipped.body())).toBe(true);
});
