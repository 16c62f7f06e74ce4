import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { BoardPage } from "./support/board-page";
import { REPOSITORY } from "./support/muster";
import { expect, test } from "./support/test";

const EXAMPLES = join(REPOSITORY, "examples");

test("the parallel-first example goes from start, through its gate, to done", async ({ board, page }) => {
  const loads = await start("parallel-first.yaml", board, page);
  await page.getByRole("button", { name: "Approve Decide" }).click();
  await expect(board.status).toHaveText("Done");
  await expect(board.heading("Done")).toHaveText("Done8");

  await board.card("Recommend a setting").click();
  await expect(board.section("Handoff")).toContainText("when compressing on the fly");
  await expect(board.section("Inputs")).toContainText("rank");
  expect(loads).toEqual([]);
});

test("the sequential-first example goes from start to done", async ({ board, page }) => {
  const loads = await start("sequential-first.yaml", board, page);
  await expect(board.status).toHaveText("Done");
  await expect(board.heading("Done")).toHaveText("Done6");

  await board.card("Check that the three counts agree").click();
  await expect(board.section("Handoff")).toContainText("All 3 methods agree");
  await expect(board.section("Inputs").getByRole("listitem")).toHaveText([/sieve/, /division/, /sundaram/]);
  expect(loads).toEqual([]);
});

/** Opens an example as a draft and presses Start. Returns a list that gains an entry whenever the page loads again. */
async function start(example: string, board: BoardPage, page: Page): Promise<string[]> {
  await board.open(readFileSync(join(EXAMPLES, example), "utf8"), { draft: true, base: EXAMPLES });
  const loads: string[] = [];
  page.on("load", () => loads.push(page.url()));
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(board.cards("Running").first()).toBeVisible();
  return loads;
}
