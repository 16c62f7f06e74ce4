import { call, complete, inTurns } from "../test/support/model-server";
import { agentCard, test } from "./support/agents";
import { expect } from "./support/test";

test.use({ viewport: { width: 390, height: 844 } });

test("a gate, a failure and a question are each dealt with in place, on a phone", async ({
  board,
  model,
  muster,
  page,
}) => {
  model.script = inTurns({ calls: [call("ask", { question: "Which key?" })] }, complete("Settled."));
  const create = (plan: object) => muster.api.createSwarm({ plan, cwd: muster.dir });
  await create({ phases: [{ name: "Deploy", approve: true, cards: [{ run: "true" }, { run: "true" }] }] });
  await create({ cards: [{ title: "Compile", run: "test -e fixed" }] });
  await create({ cards: [agentCard("Ponder")] });

  await board.visit("/profiles");
  await page.getByRole("button", { name: "Open the sidebar" }).click();
  await page.getByRole("link", { name: "Needs you 3" }).click();
  const needs = page.getByRole("list", { name: "Needs" }).getByRole("listitem");
  await expect(needs.first()).toContainText("holds up 2 cards");

  await page.getByLabel("Your answer").fill("Use the other key.");
  await page.getByRole("button", { name: "Approve Deploy" }).click();
  await expect(needs).toHaveCount(2);
  muster.release("fixed");
  await needs.filter({ hasText: "Compile" }).getByRole("button", { name: "Retry" }).click();
  await expect(needs).toHaveCount(1);
  await expect(page.getByLabel("Your answer")).toHaveValue("Use the other key.");

  await page.getByRole("button", { name: "Answer" }).click();
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  await expect.poll(() => model.requests.at(-1)?.last).toContain("Use the other key.");
});
