import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { succeeds } from "./commands.js";
import { installSystemPackage } from "./system-package.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The path of a Chromium: the one on PATH, else Playwright's download, else the system's package. */
export async function provideBrowser() {
  const browser = process.env.MUSTER_TEST_BROWSER || onPath() || (await fromPlaywright()) || fromSystem();
  if (browser) return browser;
  console.error("No browser could be found or installed. Install Chromium, or set MUSTER_TEST_BROWSER to its path.");
  process.exit(1);
}

function onPath() {
  const dirs = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => dirs.map((dir) => join(dir, name))).find((path) => existsSync(path));
}

async function fromPlaywright() {
  const path = (await import("@playwright/test")).chromium.executablePath();
  if (!existsSync(path)) succeeds("playwright", ["install", "--no-shell", "chromium"], { timeout: 300_000 });
  // A download that lacks the system's libraries does not start.
  return succeeds(path, ["--version"], { stdio: "ignore" }) ? path : undefined;
}

function fromSystem() {
  installSystemPackage("chromium");
  return onPath();
}
