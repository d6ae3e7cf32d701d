import { expect } from "@playwright/test";
import { button, card, field, link, openAs, save, test } from "./fixtures";

test("a conflict shows the other change and keeps the draft, and saving drops nothing", async ({ page, demo }) => {
  const rest = { hosts: ["billing.internal"], defaults: { retryWindow: "3s" } };
  const tax = { retries: 0, operations: { quote: { match: { method: "GET" } } } };
  const billing = (ledger: object) => ({ ...rest, calls: { "ledger.v2": ledger, tax } });
  await demo.apply({ services: { billing: billing({ retries: 2 }) } });
  await openAs(
    page,
    `${demo.url}/#/route/policy?caller=billing&target=ledger.v2`,
    await demo.token("author", "editor"),
  );
  await expect(field(page, "Retry window")).toHaveAccessibleDescription(/Inherits 3s \(defaults of billing\)/);
  await field(page, "First wait").fill("50");
  await expect(field(page, "First wait")).toHaveAccessibleDescription(/Needs a unit/);
  await field(page, "First wait").fill("50ms");
  await expect(field(page, "First wait")).not.toHaveAttribute("aria-invalid");

  await demo.apply({ services: { billing: billing({ retries: 1 }) } }, "Ledger is fragile");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText(/admin saved first.*Ledger is fragile.*retries: 2 → 1/);
  await expect(field(page, "First wait")).toHaveValue("50ms");
  await expect(field(page, "Retries")).toHaveValue("1");

  await link(page, "Traffic").click();
  await button(page, "Cancel").click();
  await save(page);
  expect(await demo.entry("billing")).toEqual(billing({ retries: 1, backoff: { base: "50ms" } }));
});

test("an admin's waiver lets an operation of a new route pass the cap", async ({ page, demo }) => {
  await openAs(page, `${demo.url}/#/service?name=refunds`);
  await button(page, "Add a route").click();
  await field(page, "Target").fill("bank");
  await page.keyboard.press("Enter");
  await field(page, "Template").selectOption("write");
  await expect(field(page, "First wait")).toHaveAccessibleDescription(/Inherits 200ms \(template write/);
  await button(page, "Add operation").click();
  await field(page, "Name").fill("payout");
  await page.keyboard.press("Enter");
  await field(page, "Method").fill("POST");
  await field(page, "Retries").fill("4");
  await field(page, "Retry on").fill("timeout, 500");
  await expect(field(page, "Retries")).toHaveAttribute("aria-invalid", "true");

  await button(page, "Grant a waiver").click();
  await field(page, "Most retries").fill("4");
  await field(page, "Reason").fill("A lost payout costs more");
  await page.keyboard.press("Enter");
  await expect(card(page, "With your changes")).toContainText("4 retries · 5 attempts");
  await save(page);
  expect((await demo.entry("refunds"))?.calls?.bank).toEqual({
    template: "write",
    operations: { payout: { match: { method: "POST" }, retries: 4, retryOn: expect.arrayContaining(["timeout"]) } },
  });
});

test("names holding markup and URL syntax stay text, through to a saved entry", async ({ page, demo }) => {
  const name = `<b id="bold">a/b</b> %2F?&#+`;
  const calls = { "<i>x</i>": { retries: 1 } };
  await demo.apply({ services: { [name]: { calls } } }, "<u>comment</u>");
  await openAs(page, `${demo.url}/#/?view=table`);
  await page.getByRole("searchbox").pressSequentially("<b id");
  await expect(page).toHaveURL(/search=%3Cb\+id/);
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("<b id");
  await expect(link(page, "orders › inventory")).toBeHidden();
  await link(page, `${name} › <i>x</i>`).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`${name} › <i>x</i>`);
  await expect(card(page, "The last 5 seconds").getByText("no data")).toHaveCount(6);

  await link(page, name).click();
  await link(page, "Settings").click();
  await expect(page.getByText("<u>comment</u>")).toBeVisible();
  await field(page, "Layer").selectOption("gateway");
  await field(page, "Hosts").fill("b.internal, a.internal:8443");
  await field(page, "Most retries").fill("1");
  await save(page);
  expect(await demo.entry(name)).toEqual({
    layer: "gateway",
    hosts: ["a.internal:8443", "b.internal"],
    asTarget: { maxRetries: 1 },
    calls,
  });
});
