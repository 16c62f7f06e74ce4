import { defineConfig } from "@playwright/test";
import { testsIn } from "./test/parts.ts";

const { include, exclude } = testsIn("e2e", "*.spec.ts");

export default defineConfig({
  testDir: "e2e",
  testMatch: include,
  testIgnore: exclude,
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, because nothing here measures speed and a busy machine must not fail a test.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.MUSTER_TEST_BROWSER || undefined },
  },
});
