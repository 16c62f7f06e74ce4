import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig(tests, { testDir: ".", testMatch: "measure.ts", workers: 1, fullyParallel: false });
