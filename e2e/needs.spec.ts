import { expect, test } from "./support/test";

test.use({
  viewport: { width: 390, height: 844 },
  // The key is missing, so the card is blocked before any request is made.
  config: `
    endpoints: { local: { url: "http://127.0.0.1/v1", keyEnv: MISSING_KEY } }
    profiles: { thinker: { model: local/any } }`,
});

test("a gate, a failure and a question are each dealt with in place, on a phone", async ({ board, muster, page }) => {
  const create = (plan: object) => muster.api.createSwarm({ plan, cwd: muster.dir });
  await create({ phases: [{ name: "Deploy", approve: true, cards: [{ run: "true" }, { run: "true" }] }] });
  await create({ cards: [{ title: "Compile", run: "test -e fixed" }] });
  await create({ cards: [{ title: "Ponder", profile: "thinker" }] });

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
  await expect(page.getByLabel("Your answer")).toHaveValue("");
  await needs.getByRole("link").click();
  await board.card("Ponder", "Needs you").click();
  await expect(board.section("Inputs")).toContainText("Use the other key.");
});
