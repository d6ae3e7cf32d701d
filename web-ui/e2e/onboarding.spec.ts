import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, card, expectAccessible, field, link, openAs, test, tile } from "./fixtures";
import { JARS, QUICK_START, type Running, runJava } from "./processes";

test("an empty server leads to a snippet whose agent connects and reports its first route", async ({ page }) => {
  const service = String.raw`café "shop" \ 1`;
  const server = await runJava([QUICK_START, "-jar", JARS.server], /Reprise is ready at (\S+)\s/);
  let application: Running | undefined;
  try {
    await openAs(page, server.printed[1] as string);
    await link(page, "Add your first service").click();
    await field(page, "Service").fill(service);
    await page.keyboard.press("Enter");
    const progress = card(page, "Start the application");
    await expect(progress).toContainText("Waiting for an agent");
    await button(page, "Spring Boot").click();
    await expect(page.getByRole("figure", { name: "pom.xml" })).toContainText("reprise-spring-boot-starter");
    await button(page, "Plain Java").click();
    await expect(page.getByRole("figure", { name: "Java" })).toBeVisible();
    await expectAccessible(page);

    const [shell = "", , snippet = ""] = await page.locator("pre").allTextContents();
    const secret = /^export REPRISE_TOKEN='(.+)'$/.exec(shell)?.[1] ?? "";
    expect(snippet + page.url()).not.toContain(secret);
    const [imports, ...statements] = snippet.split("\n\n");
    const source = test.info().outputPath("Shop.java");
    writeFileSync(
      source,
      `${imports}
      class Shop {
        int stock(String sku) { return 1; }
        public static void main(String[] args) throws Exception {
          Shop client = new Shop();
          String sku = "hat";
          ${statements.join("\n")}
          System.out.println("started");
          System.in.read();
        }
      }`,
    );
    application = await runJava([QUICK_START, "-cp", JARS.agent, source], /started/, { REPRISE_TOKEN: secret });
    await expect(progress).toContainText("1 agent connected");
    await expect(progress).toContainText("It holds its policies");
    await expect(progress.getByRole("link", { name: `${service} › inventory` })).toBeVisible();
    await link(page, "Go to the service").click();
    await expect(page.getByRole("row", { name: `${service} › inventory` })).toContainText("discovered");

    await test.step("the agents page filters", async () => {
      await link(page, "Agents").click();
      await expect(page.getByRole("row", { name: service })).toContainText("Current");
      await button(page, "Behind 0").click();
      await expect(page.getByText("No agent matches")).toBeVisible();
    });

    await test.step("revoking its token disconnects it, and its discovered routes can be forgotten", async () => {
      await link(page, "Administration").click();
      await button(page, `Revoke the token ${service}-agent`).click();
      await button(page, "Revoke").click();
      await expect(page.getByRole("row", { name: "-agent" })).toHaveCount(0);
      await link(page, "Map").click();
      await tile(page, service).click();
      await expect(card(page, service)).toContainText("No agent connected");
      await link(page, "Open the service").click();
      await button(page, `Forget the discovered routes of ${service}`).click();
      await button(page, "Forget").click();
      await expect(page.getByText("No policy or agent names this service")).toBeVisible();
      await link(page, "Map").click();
      await expect(page.getByText("No services yet")).toBeVisible();
    });
  } finally {
    await Promise.all([application?.stop(), server.stop()]);
  }

  await test.step("with the server gone, what is shown is marked as out of date", async () => {
    await expect(page.getByText("Out of date")).toBeVisible();
    await expect(card(page, "Fleet status")).toContainText("alerts and pauses are unknown");
    await link(page, "Pauses").click();
    await expect(button(page, "Try again").first()).toBeVisible();
    await link(page, "Map").click();
    await expect(page.getByText("Out of date")).toBeVisible();
  });
});
