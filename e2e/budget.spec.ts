import { call, complete, inTurns } from "../test/support/model-server";
import { agentCard, test } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect } from "./support/test";

test("a spent budget is raised in place, first the swarm's and then the card's", async ({ board, model, page }) => {
  model.script = inTurns({ calls: [call("list")], usage: { input: 49_000, output: 1000 } }, complete("Afforded."));
  const { id, cards } = await board.open({
    budget: { usd: 0.5 },
    cards: [agentCard("Spend", { budget: { tokens: 50_000 } })],
  });
  await expect(page.getByRole("button", { name: "Spending: $0.54 of $0.50" })).toBeVisible();

  await page.getByRole("button", { name: "Raise…" }).click();
  await expect(page.getByLabel("US dollars")).toHaveValue("1.5");
  await page.getByLabel("US dollars").fill("1,50");
  await expect(page.getByRole("button", { name: "Raise the swarm’s budget" })).toBeDisabled();
  await expectNoViolationInEitherTheme(page);
  await page.getByLabel("US dollars").fill("0.52");
  await expect(page.getByText("It has spent $0.54 already")).toBeVisible();
  await page.getByLabel("US dollars").fill("2");
  await page.getByRole("button", { name: "Raise the swarm’s budget" }).click();
  await expect(page.getByRole("button", { name: "Spending: $0.54 of $2.00" })).toBeVisible();

  await expect(board.card("Spend", "Needs you")).toContainText("The card's budget");
  await board.drag("Spend", board.heading("Queued"), "Raise the budget to go on.");

  await board.visit(`/swarm?id=${id}&card=${cards[0]?.id}`);
  await expect(board.section("Spending")).toContainText("50K of 50K tokens");
  await board.panel.getByRole("button", { name: "Raise the card’s budget" }).click();
  await expect(board.section("Handoff")).toContainText("Afforded.");
  await expect(board.section("Spending")).toContainText("of 100K tokens");

  await board.visit(`/swarm?id=${id}`);
  await page.getByRole("button", { name: /^Spending:/ }).click();
  await page.getByLabel("US dollars").fill("");
  await page.getByRole("button", { name: "Set the budget" }).click();
  await expect(page.getByRole("button", { name: /^Spending: .* tokens · \$/ })).toBeVisible();
});
