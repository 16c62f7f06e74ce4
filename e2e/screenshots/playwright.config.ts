import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: "capture.ts",
  use: { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 2 },
});
