import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/chromium";

export default defineConfig({
  testDir: "e2e",
  // They share one demo shop.
  workers: 1,
  forbidOnly: true,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions,
  },
});
