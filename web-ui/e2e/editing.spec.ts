import { expect, type Page } from "@playwright/test";
import { button, card, expectAccessible, field, link, openAs, review, save, test } from "./fixtures";

const dialog = (page: Page) => page.getByRole("dialog");
const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const attempts = (page: Page, title: string) => page.getByRole("figure", { name: title }).getByRole("listitem");

test("a policy is changed from a template, tried as a canary, applied and rolled back", async ({ page, demo }) => {
  const route = async () => (await demo.entry("search"))?.calls?.["search-index"];
  await openAs(page, demo.url, await demo.token("searcher", "editor"));

  await test.step("start from a template and an observed route", async () => {
    await link(page, "Change a policy").click();
    await page.getByRole("radio", { name: /^write/ }).click();
    await expect(page).toHaveURL(/template=write/);
    await link(page, "search › search-index").click();
    await expect(field(page, "Template")).toHaveValue("write");
    await expect(field(page, "First wait")).toHaveAccessibleDescription(/Inherits 200ms \(template write/);
    await expect(field(page, "Retries")).toHaveAccessibleDescription(/service layer's cap is 2/);
    await expect(page.getByText("Managed by a file")).toBeVisible();
    await expect(card(page, "Checklist")).toContainText("Waits are jitteredPassed");
  });

  await test.step("the timeline follows the typing", async () => {
    await expect(attempts(page, "fails at once")).toHaveText([/at once/, /waits 0–200ms/, /waits 0–400ms/]);
    await field(page, "Jitter").selectOption("none");
    await field(page, "Attempt timeout").fill("1s");
    await expect(attempts(page, "times out")).toHaveText([/at once$/, /waits 200ms$/, /waits 400ms too late$/]);
  });

  await test.step("the YAML is the same draft", async () => {
    await button(page, "YAML").click();
    await expect(field(page, "YAML")).toHaveValue(/attemptTimeout: 1s/);
    const yaml = await field(page, "YAML").inputValue();
    await field(page, "YAML").fill(yaml.replace("attemptTimeout: 1s", "attemptTimeout: 900"));
    await expect(field(page, "YAML")).toHaveAccessibleDescription(/Line \d+: .*attemptTimeout: needs a unit/);
    await expect(button(page, "Review")).toBeDisabled();
    await field(page, "YAML").fill(yaml.replace("attemptTimeout: 1s", "attemptTimeout: 900ms"));
    await expect(button(page, "Review")).toBeEnabled();
    await button(page, "Form").click();
    await expect(field(page, "Attempt timeout")).toHaveValue("900ms");
  });

  await test.step("review the plan and lint, and start a canary", async () => {
    await review(page);
    await expect(card(page, "Policies in force")).toContainText(/search › search-index.*backoff.base 100ms → 200ms/);
    await expect(card(page, "Lint")).toContainText("no_jitter");
    await expect(dialog(page)).toContainText("refused as drift");
    await field(page, "Comment").fill("Wait longer");
    await button(page, "A canary first").click();
    await field(page, "Agents, in percent").fill("50");
    await field(page, "Compare every").fill("1");
    await field(page, "If it is worse").selectOption("Leave it");
    await button(page, "Start the canary").click();
    await expect(field(page, "Compare every")).toHaveAttribute("aria-invalid", "true");
    await expectAccessible(page);
    await field(page, "Compare every").fill("1s");
    await button(page, "Start the canary").click();
    await expect(heading(page)).toHaveText(/Canary \d+ of search/);
    await expect(page.getByText("2 of 2 chosen agents acknowledged")).toBeVisible();
    await expect(card(page, "Comparison")).toContainText(/Attempts per call\d\.\d\d\d\.\d\d/, { timeout: 60_000 });
    await expectAccessible(page);
    expect(await route()).toEqual({ retries: 2 });
    await link(page, "Agents").click();
    const tried = page.getByRole("link", { name: /^with canary/ });
    await expect(tried).toHaveCount(2);
    await tried.first().click();
  });

  await test.step("promote it", async () => {
    await button(page, "Promote").click();
    await expect(card(page, "What is written")).toContainText("calls.search-index.template not set → write");
    await expect(dialog(page)).not.toContainText("running canary");
    await button(page, "Promote it").click();
    await expect(card(page, "Its course")).toContainText("Promoted by searcher");
    expect(await route()).toMatchObject({ template: "write", attemptTimeout: "900ms" });
  });

  await test.step("a second canary is rolled back, and saves nothing", async () => {
    await page.goto(`${demo.url}/#/route/policy?caller=search&target=search-index`);
    await field(page, "First wait").fill("30ms");
    await review(page);
    await button(page, "A canary first").click();
    await button(page, "Start the canary").click();
    await expect(heading(page)).toHaveText(/Canary \d+ of search/);
    await link(page, "History").click();
    await page
      .getByRole("button", { name: /^Undo revision/ })
      .first()
      .click();
    await expect(dialog(page)).toContainText(/ends 1 running canary: canary \d+ of search/);
    await page.goBack();
    await button(page, "Roll back").click();
    await button(page, "Roll it back").click();
    await expect(card(page, "Its course")).toContainText("Rolled back by searcher");
    await link(page, "Canaries").first().click();
    await expect(card(page, "Ended").getByRole("row")).toContainText([/Rolled back/, /Promoted.*Wait longer/]);
    expect((await route())?.backoff).toEqual({ jitter: "none" });
  });

  await test.step("apply by keyboard, and watch the agents acknowledge", async () => {
    await page.goto(`${demo.url}/#/route/policy?caller=search&target=search-index`);
    await expect(card(page, "Checklist")).toContainText("Waits are jitteredWarning");
    await field(page, "Retries").fill("1");
    await page.keyboard.press("Enter");
    await expect(card(page, "Worst case")).toContainText("3 → 2");
    await page.keyboard.type("One is enough\n");
    await expect(card(page, "Applied")).toContainText("4 of 4 agents acknowledged");
  });

  await test.step("compare two revisions, and return to the older", async () => {
    await page.goto(`${demo.url}/#/service/history?name=search`);
    const picks = page.getByRole("checkbox");
    await picks.first().click();
    await expect(picks.first()).toBeChecked();
    await picks.last().click();
    await page.getByRole("link", { name: /^Compare \d+ and \d+/ }).click();
    await expect(card(page, "What is written")).toContainText(/retries 2 → 1.*template not set → write/);
    await page.getByRole("button", { name: /^Return the service search/ }).click();
    await expect(dialog(page)).toContainText(/discards 2 later changes.*One is enough/);
    await button(page, "Discard them and roll back").click();
    await expect(heading(page)).toHaveText(/^Revision \d+$/);
    await expect(card(page, "What it changed")).toContainText("4 of 4 agents acknowledged");
    expect(await route()).toEqual({ retries: 2 });
  });
});

test("a template is copied, used, changed, undone, and deleted only once unused", async ({ page, demo }) => {
  await openAs(page, `${demo.url}/#/template?name=read`);
  await expect(field(page, "Retries")).not.toBeEditable();
  await button(page, "Make a copy").click();
  await field(page, "Name").fill("lookup");
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText("lookup");
  await expect(field(page, "Retry window")).toHaveValue("1s");
  await save(page);

  await demo.apply({ services: { catalog: { calls: { prices: { template: "lookup" } } } } });
  await page.reload();
  await expect(card(page, "Who uses it")).toContainText("catalog › prices");
  await field(page, "Retries").fill("4");
  await expect(attempts(page, "fails at once")).toHaveCount(5);
  await review(page);
  await expect(card(page, "Policies in force")).toContainText("catalog › pricesretries 1 → 2");
  await button(page, "Apply").click();
  await card(page, "Applied").getByRole("link").click();
  await page.getByRole("button", { name: /^Undo revision/ }).click();
  await expect(dialog(page)).toContainText("retries 4 → 1");
  await button(page, "Roll back").click();
  await expect(page.locator(".page-head")).toContainText("Undid revision");

  await link(page, "Templates").click();
  await expect(page.getByRole("row", { name: "lookup" })).toContainText(/1 retry.*1 place/);
  await link(page, "lookup").click();
  await button(page, "Delete").click();
  await expect(dialog(page)).toContainText(/would be refused.*still used by service 'catalog'/);
  await button(page, "Cancel").click();
  await demo.apply({ services: { catalog: { calls: { prices: {} } } } });
  await button(page, "Delete").click();
  await expect(card(page, "What is written")).toBeVisible();
  await dialog(page).getByRole("button", { name: "Delete" }).click();
  await expect(heading(page)).toHaveText("Templates");
  await expect(link(page, "lookup")).toBeHidden();
});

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
  await review(page);
  await expect(dialog(page).getByRole("alert")).toContainText(/admin saved first.*Ledger is fragile.*retries 2 → 1/);
  await expect(card(page, "What is written").getByRole("listitem")).toHaveText([/backoff.base not set → 50ms/]);

  // And again, while the plan is being read.
  await demo.apply({ services: { billing: billing({ retries: 0 }) } }, "Ledger is down");
  await button(page, "Apply").click();
  await expect(dialog(page).getByRole("alert")).toContainText(/Ledger is down.*retries 2 → 0/);
  expect(await demo.entry("billing")).toEqual(billing({ retries: 0 }));
  await button(page, "Cancel").click();
  await expect(field(page, "First wait")).toHaveValue("50ms");
  await expect(field(page, "Retries")).toHaveValue("0");

  await link(page, "Traffic").click();
  await button(page, "Cancel").click();
  await save(page);
  expect(await demo.entry("billing")).toEqual(billing({ retries: 0, backoff: { base: "50ms" } }));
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
  await expect(page.getByRole("definition").getByText("no data")).toHaveCount(6);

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
