import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, card, expectAccessible, field, link, openAs, submitToken, test } from "./fixtures";
import { ADMIN_TOKEN, JARS, type Running, runJava } from "./processes";

test("a viewer changes nothing, and is told why", async ({ page, demo }) => {
  await openAs(page, `${demo.url}/#/route/policy?caller=orders&target=payments`, await demo.token("reader", "viewer"));
  await expect(field(page, "Retries")).not.toBeEditable();
  await expect(field(page, "Template")).toBeDisabled();
  await expect(page.getByText("You can read these settings but not change them")).toBeVisible();
  await expect(button(page, "Grant a waiver")).toHaveAccessibleDescription(/needs the admin role/);
  await button(page, "Pause retries").press("Enter");
  await expect(page.getByRole("status")).toHaveText("This needs the editor role, and you have the viewer role.");
  await expect(page.getByRole("dialog")).toBeHidden();
  await link(page, "Tokens").click();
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
  await expect(button(page, "Save")).toBeVisible();
  await expect(field(page, "First wait")).toHaveValue("75ms");

  await button(page, "Sign out").click();
  await expect(field(page, "First wait")).toHaveCount(0);
  await page.reload();
  await expect(field(page, "Token")).toBeVisible();
});

test("an empty server leads to a token whose snippet connects an agent", async ({ page }) => {
  const service = String.raw`café "shop" \ 1`;
  const server = await runJava(["-jar", JARS.server], /Reprise is ready at (\S+)\s/);
  let application: Running | undefined;
  try {
    await openAs(page, server.printed[1] as string);
    await button(page, "Make an agent token").click();
    await field(page, "Service").fill(service);
    await page.keyboard.press("Enter");
    await expect(page.getByText("Waiting for an agent")).toBeVisible();
    await expectAccessible(page);

    const [shell = "", snippet = ""] = await page.locator("pre").allTextContents();
    const secret = /^export REPRISE_TOKEN='(.+)'$/.exec(shell)?.[1] ?? "";
    expect(snippet).not.toContain(secret);
    const source = test.info().outputPath("Shop.java");
    writeFileSync(
      source,
      `import io.reprise.Reprise;
      class Shop { public static void main(String[] args) throws Exception {
        ${snippet}
        reprise.target("stock").call(() -> 1);
        System.out.println("started");
        System.in.read();
      } }`,
    );
    application = await runJava(["-cp", JARS.agent, source], /started/, { REPRISE_TOKEN: secret });
    await link(page, `Go to ${service}`).click();
    await expect(page.getByRole("row", { name: `${service} › stock` })).toContainText("discovered");
    await expect(card(page, "Agents")).toContainText("Current");

    await link(page, "Tokens").click();
    await button(page, `Revoke the token ${service}-agent`).click();
    await button(page, "Revoke").click();
    await expect(page.getByRole("row", { name: "-agent" })).toHaveCount(0);
    await link(page, "Services").click();
    await expect(card(page, service)).toContainText("No agent connected");
  } finally {
    await Promise.all([application?.stop(), server.stop()]);
  }

  await test.step("with the server gone, what is shown is marked as out of date", async () => {
    await expect(page.getByText("Out of date")).toBeVisible();
    await expect(card(page, "Fleet status")).toContainText("alerts and pauses are unknown");
    await link(page, "Alerts").click();
    await expect(card(page, "Past")).toContainText("The server cannot be reached");
  });
});
