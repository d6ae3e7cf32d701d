import { expect } from "@playwright/test";
import { button, card, expectAccessible, field, link, openAs, submitToken, test } from "./fixtures";
import { ADMIN_TOKEN, JARS, QUICK_START, runJava } from "./processes";
import { startProvider } from "./provider";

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

test("an editor's token is limited to services and to days, and is found and revoked", async ({ page, demo }) => {
  await openAs(page, `${demo.url}/#/tokens/new`);
  await field(page, "Role").selectOption("editor");
  await field(page, "Only these services").fill("carts, inventory");
  await field(page, "Name").fill("stock team");
  await field(page, "Days until it expires").fill("2");
  await button(page, "Make the token").click();
  const secret = await page.getByRole("figure", { name: "Secret" }).locator("pre").innerText();
  await button(page, "Sign out").click();
  await openAs(page, `${demo.url}/#/route/policy?caller=orders&target=payments`, secret);
  await expect(page.getByText("Your token may change only carts, inventory.")).toBeVisible();
  await link(page, "History").click();
  await expect(button(page, "Undo revision 1")).toHaveAccessibleDescription(/may change only carts, inventory/);

  await button(page, "Sign out").click();
  await openAs(page, `${demo.url}/#/tokens`);
  await page.getByRole("searchbox").fill("carts");
  await expect(page.locator("tbody tr")).toHaveText([/stock team.*carts, inventory.*In 48 h/]);
  await button(page, "Revoke the token stock team").click();
  await button(page, "Revoke").click();
  await expect(page.getByText("No token matches")).toBeVisible();
});

test.describe("on a server of its own", () => {
  let provider: Awaited<ReturnType<typeof startProvider>>;
  let server: Awaited<ReturnType<typeof runJava>>;
  test.beforeAll(async () => {
    provider = await startProvider("reprise");
    server = await runJava([QUICK_START, "-jar", JARS.server], /ready at (\S+)\s/, {
      REPRISE_OIDC_ISSUER: provider.issuer,
      REPRISE_OIDC_CLIENT_ID: "reprise",
      REPRISE_OIDC_ROLES: "platform=admin",
      REPRISE_OIDC_LABEL: "Staff login",
    });
  });
  test.afterAll(() => server.stop());

  test("single sign-on says why it failed, returns to the page asked for, and can be ended", async ({ page }) => {
    const signOn = link(page, "Sign in with Staff login");
    await page.goto(`${server.printed[1]}`);
    await signOn.click();
    await expect(page.getByRole("alert")).toContainText("The provider refused");
    provider.user = { email: "someone@example.com", groups: ["sales"] };
    await signOn.click();
    await expect(page.getByRole("alert")).toContainText("none of your groups has a role");
    await expectAccessible(page);

    provider.user.groups = ["platform"];
    await page.goto(`${server.printed[1]}/#/sessions?search=some`);
    await expect(signOn).toHaveAttribute("href", /sessions/);
    await signOn.click();
    await expect(page.getByRole("searchbox")).toHaveValue("some");
    await button(page, "End the session of someone@example.com").click();
    await button(page, "End").click();
    await expect(page.getByText("Your session has ended")).toBeVisible();
  });

  test("a backup is downloaded and restored, and a file that is not one changes nothing", async ({ page }) => {
    await openAs(page, `${server.printed[1]}/#/server`);
    await expect(card(page, "Nodes")).toContainText("Leader");
    const downloading = page.waitForEvent("download");
    await button(page, "Download a backup").click();
    const backup = await (await downloading).path();
    await button(page, "Pause all").click();
    await field(page, "Reason").fill("Made after the backup");
    await page.keyboard.press("Enter");
    await expect(card(page, "Fleet status")).toContainText("Paused");

    await button(page, "Restore a backup").click();
    await field(page, "Backup file").setInputFiles({ name: "a.gz", mimeType: "text/plain", buffer: Buffer.from("a") });
    await field(page, "Replace all that this server holds").check();
    await button(page, "Restore").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/backup/);
    await expectAccessible(page);
    await expect(page.getByRole("link", { name: /^Paused/ })).toBeAttached();

    await field(page, "Backup file").setInputFiles(backup);
    await button(page, "Restore").click();
    await expect(page.getByRole("status")).toContainText("Restored the backup of");
    await expect(card(page, "Fleet status")).not.toContainText("Paused");
  });
});
