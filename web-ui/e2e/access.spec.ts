import { expect } from "@playwright/test";
import { button, expectAccessible, field, link, openAs, submitToken, test } from "./fixtures";
import { ADMIN_TOKEN } from "./processes";

test("a viewer changes nothing, and is told why", async ({ page, demo }) => {
  await openAs(page, `${demo.url}/#/route/policy?caller=orders&target=payments`, await demo.token("reader", "viewer"));
  await expect(field(page, "Retries")).not.toBeEditable();
  await expect(field(page, "Template")).toBeDisabled();
  await expect(page.getByText("You can read these settings but not change them")).toBeVisible();
  await expect(button(page, "Grant a waiver")).toHaveAccessibleDescription(/needs the admin role/);
  await button(page, "Pause retries").press("Enter");
  await expect(page.getByRole("status")).toHaveText("This needs the editor role, and you have the viewer role.");
  await expect(page.getByRole("dialog")).toBeHidden();
  await link(page, "Administration").click();
  await expect(page.getByText("Only admins see tokens")).toBeVisible();
});

test("a session that ends keeps the draft for its owner, and signing out keeps nothing", async ({ page, demo }) => {
  await page.goto(`${demo.url}/#/sign-in?code=spent`);
  await expect(page.getByText("The sign-in link has expired or been used")).toBeVisible();
  await submitToken(page, "wrong");
  await expect(field(page, "Token")).toHaveAccessibleDescription(/unknown or revoked/);
  await expectAccessible(page);

  await openAs(page, `${demo.url}/#/route/policy?caller=orders&target=payments`);
  await field(page, "First wait").fill("75ms");
  await page.context().clearCookies();
  await expect(page.getByText("Your session has ended")).toBeVisible();
  await expect(field(page, "First wait")).toBeHidden();
  await submitToken(page, ADMIN_TOKEN);
  await expect(button(page, "Review")).toBeVisible();
  await expect(field(page, "First wait")).toHaveValue("75ms");

  await button(page, "Sign out").click();
  await expect(field(page, "First wait")).toHaveCount(0);
  await page.reload();
  await expect(field(page, "Token")).toBeVisible();
});
