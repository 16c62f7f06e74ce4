import { readFileSync } from "node:fs";
import { complete } from "../test/support/model-server";
import { test as agentTest } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";

agentTest("a template is filled in, and another tab or a reload loses nothing", async ({ board, page }) => {
  await board.visit("/");
  await page.getByRole("button", { name: "Use a template" }).click();
  await page.getByRole("radio", { name: /^Research/ }).check();
  await page.getByRole("textbox", { name: "Goal", exact: true }).fill("Choose a job queue");
  await page.getByRole("textbox", { name: "The questions" }).fill("Redis\n\nPostgres\n");
  await page.getByRole("combobox", { name: "Works in" }).selectOption("scratch");
  await page.getByLabel("Budget in US dollars").fill("5");
  const forecast = page.getByRole("dialog").getByRole("region", { name: "Forecast" });
  await expect(forecast).toContainText(/4 cards.*CostUnknownStops at \$5/);
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("tab", { name: "Blank" }).click();
  await page.getByRole("tab", { name: "From a goal" }).click();
  await page.reload();
  await page.getByRole("button", { name: "New swarm" }).click();
  await expect(forecast).toContainText(/4 cards.*Stops at \$5/);
  await page.getByRole("button", { name: "Save as draft" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Choose a job queue");
  await expect(page.getByRole("region", { name: "Forecast" })).toContainText("4 cards, a guess");
});

agentTest("the planner is seen at work, and then its draft opens", async ({ board, model, page }) => {
  const cards = [{ key: "csv", title: "Write the exporter", prompt: "Write it.", profile: "agent", estimate: 300 }];
  let answer = () => {};
  const seen = new Promise<void>((resolve) => {
    answer = resolve;
  });
  model.script = () =>
    seen.then(() => complete("One card.", { data: { title: "CSV export", phases: [{ name: "Build", cards }] } }));

  await board.visit("/");
  await page.getByRole("button", { name: "Describe a goal" }).click();
  await page.getByRole("textbox", { name: "Goal", exact: true }).fill("Add CSV export");
  await page.getByRole("combobox", { name: "Works in" }).selectOption("scratch");
  await page.getByRole("button", { name: "Write a draft" }).click();
  await expect(page.getByRole("dialog")).toContainText("agent is planning");
  await expectNoViolationInEitherTheme(page);
  answer();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("CSV export");
  await expect(board.status).toHaveText("Draft");
});

test("with no agent, the planner says how to set one up", async ({ board, page }) => {
  await board.visit("/");
  await page.getByRole("button", { name: "Describe a goal" }).click();
  await expect(page.getByRole("button", { name: "Write a draft" })).toBeDisabled();
  await page.getByRole("tabpanel").getByRole("button", { name: "Set up an agent" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Set up an agent");
});

test("a swarm is exported, run again, and kept as a template until that is deleted", async ({
  board,
  muster,
  page,
}) => {
  const { id } = await board.open({ title: "Say hello", cards: [{ title: "Greet", run: "echo hello" }] });

  await board.chooseAction("Export");
  await page.getByRole("radio", { name: /^Plan/ }).check();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const file = await downloading;
  expect(file.suggestedFilename()).toBe("say-hello.yaml");
  expect(readFileSync(await file.path(), "utf8")).toContain("run: echo hello");
  await expectNoViolationInEitherTheme(page);
  await page.keyboard.press("Escape");

  await board.chooseAction("Run again");
  await page.getByRole("dialog").getByRole("button", { name: "Start" }).click();
  await expect(page).not.toHaveURL(new RegExp(id));
  await expect(board.status).toHaveText("Done");

  await board.chooseAction("Save as a template");
  await page.getByLabel("Name").fill("single");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("is a built-in template");
  await page.getByLabel("Name").fill("greeting");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.getByRole("button", { name: "New swarm" }).click();
  await page.getByRole("radio", { name: /^greeting/ }).check();
  await page.getByRole("button", { name: "Delete this template" }).click();
  await page
    .getByRole("dialog", { name: /^Delete the template/ })
    .getByRole("button", { name: "Delete" })
    .click();
  await expect(page.getByRole("radio", { name: /^greeting/ })).toBeHidden();
  await expect
    .poll(async () => (await muster.api.listTemplates({})).templates.every(({ builtIn }) => builtIn))
    .toBe(true);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("radio", { name: /^greeting/ })).toBeVisible();
});
