import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../support/muster";
import { expect, test } from "../support/test";

const read = (name: string) => readFileSync(join(import.meta.dirname, name), "utf8");
const image = (name: string) => ({ path: join(REPOSITORY, "docs/images", name) });

test.use({ config: read("config.yaml") });

test("photograph an audit of this repository in mid-flight", async ({ board, muster, page }) => {
  const sources = execFileSync("git", ["ls-files"], { cwd: REPOSITORY, encoding: "utf8" }).trim().split("\n");
  for (const path of [...sources, "dist"]) cpSync(join(REPOSITORY, path), join(muster.dir, path), { recursive: true });
  symlinkSync(join(REPOSITORY, "node_modules"), join(muster.dir, "node_modules"));
  const { id } = await board.open(read("audit.yaml"));
  const card = {
    key: "lint",
    title: "Lint the code",
    run: "node_modules/.bin/biome lint --vcs-enabled=false lib",
    phase: "Check",
  };
  await muster.api.addCard({ id, card, draft: true });

  await expect(board.cards("Running")).toHaveText([/✓/, /✓/, /✓/], { timeout: 90_000 });
  await page.screenshot(image("board.png"));

  await board.card("Find the largest files").click();
  await expect(board.section("Inputs")).toContainText("scheduler");
  await page.screenshot(image("card.png"));
});
