import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../support/muster";
import { expect, test } from "../support/test";

const read = (name: string) => readFileSync(join(import.meta.dirname, name), "utf8");
const image = (name: string) => ({ path: join(REPOSITORY, "docs/images", name) });

test.use({ config: read("config.yaml") });

test("photograph an audit of this repository in mid-flight", async ({ board, muster, page }) => {
  test.slow();
  const sources = execFileSync("git", ["ls-files"], { cwd: REPOSITORY, encoding: "utf8" }).trim().split("\n");
  for (const path of [...sources, "dist"]) cpSync(join(REPOSITORY, path), join(muster.dir, path), { recursive: true });
  symlinkSync(join(REPOSITORY, "node_modules"), join(muster.dir, "node_modules"));
  await board.open(read("audit.yaml"));

  await expect(board.cards("Running")).toHaveText(Array(6).fill(/✓/), { timeout: 200_000 });
  await page.screenshot(image("board.png"));

  await page.keyboard.press("9");
  await expect(page.getByRole("table", { name: "Live runs" })).toContainText("✓");
  await page.screenshot({ ...image("live.png"), clip: { x: 0, y: 0, width: 1280, height: 450 } });

  await page.keyboard.press("8");
  await page.getByLabel("Search handoffs").fill("lines");
  await page.getByLabel("Search handoffs").press("Enter");
  await expect(page.getByText(/cards found/)).toBeVisible();
  await page.getByRole("main").hover();
  await page.mouse.wheel(0, 5000);
  await expect(page.getByText("No file is longer")).toBeInViewport();
  await page.screenshot(image("handoffs.png"));

  await page.keyboard.press("1");
  await board.card("Find the largest files").click();
  await expect(board.section("Inputs")).toContainText("scheduler");
  await page.screenshot(image("card.png"));
});
