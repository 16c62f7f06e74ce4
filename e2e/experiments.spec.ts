import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";

const experiment = (gate: string) => `title: Work or shirk
measure: success
trials: 4
cancellation: false
tasks:
  - { goal: Make a file., check: test -f made }
variants:
  - { name: works, plan: { cards: [{ run: "${until(gate)}; touch made" }] } }
  - { name: shirks, plan: { cards: [{ run: "true" }] } }
`;

test("an experiment is pasted, paused, resumed and read to its verdict", async ({ board, muster, page }) => {
  const text = experiment(join(muster.dir, "go"));
  await board.visit("/");
  await page.getByRole("link", { name: "Experiments" }).click();
  await page.getByRole("button", { name: "New experiment" }).click();
  const [editor, start] = [
    page.getByRole("textbox", { name: "Experiment" }),
    page.getByRole("button", { name: "Start" }),
  ];
  await editor.fill(text.replace("success", "sucess"));
  await start.click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/Line 2/]);
  await editor.fill(text);
  await start.click();

  const verdict = page.getByRole("region", { name: "Verdict" });
  await expect(verdict).toContainText("0 of 8 trials");
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(board.status).toHaveText("Paused");
  muster.release("go");
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(verdict).toContainText('"shirks" succeeds less often than "works".', { timeout: 90_000 });
  const chart = page.getByRole("figure", { name: "Success" });
  await expect(chart.getByRole("img", { name: "works: 100%, from 51% to 100%" }).locator("circle")).toHaveCount(4);
  await expectNoViolationInEitherTheme(page);

  await page.getByRole("button", { name: "Download" }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "The trials as CSV" }).click();
  expect(
    readFileSync(await (await downloading).path(), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(9);

  await page.getByRole("link", { name: "works, trial 2" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("works on task-1, trial 2");
  await page.getByRole("link", { name: "Experiments" }).click();
  const list = page.getByRole("list", { name: "Experiments" });
  await expect(list).toContainText("succeeds less often");
  await expectNoViolationInEitherTheme(page);

  await list.getByRole("link").click();
  rmSync(join(muster.dir, "go"));
  await board.chooseAction("Run again");
  await expect(verdict).toContainText("0 of 8 trials");
  await board.chooseAction("Cancel experiment");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel experiment" }).click();
  await expect(board.status).toHaveText("Cancelled");
  await board.chooseAction("Delete");
  await expect(list.getByRole("listitem")).toHaveCount(1);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(list.getByRole("listitem")).toHaveCount(2);
});
