import { complete } from "../test/support/model-server";
import { agentCard, configFor, test } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect } from "./support/test";

test("a resting profile is mended, taken up by its swarm and woken", async ({ board, model, muster, page }) => {
  model.script = (request) =>
    request.model === "mended" ? complete("Well again.") : { status: 400, error: { message: "Unknown parameter." } };
  await board.open({ workers: 1, cards: ["One", "Two", "Three", "Four"].map((title) => agentCard(title)) });
  await expect(board.card("Four", "Queued")).toContainText("rests");
  await expect(page.getByRole("button", { name: "Wake", exact: true })).toBeVisible();

  muster.configure(configFor(model.url, { model: "local/mended", fallback: ["local/small", 7, "local/large"] }));
  await page.getByRole("button", { name: /^1 warning.*has an entry that is left out/ }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "has an entry that is left out" })).toBeVisible();
  await page.getByRole("button", { name: "Use the new config" }).click();
  await expect(page.getByText("The config has changed.")).toBeHidden();

  await page.getByRole("link", { name: "Profiles" }).click();
  const profile = page.getByRole("article");
  await expect(profile).toContainText("Built-in agent");
  await expect(profile).toContainText("local/small, then local/largefrom the profile");
  await expect(profile).toContainText("Unknown parameter.");
  await expectNoViolationInEitherTheme(page);
  await profile.getByRole("button", { name: "Wake" }).click();
  await expect(profile).not.toContainText("Resting");

  await page.goBack();
  await expect(board.card("Four", "Done")).toContainText("Well again.");
});

test("a card that a usage limit put off is tried at once", async ({ board, model, page }) => {
  model.script = () => ({ status: 402, error: { message: "Out of credit." } });
  await board.open({ cards: [agentCard("One")] });
  await expect(board.card("One", "Queued")).toContainText("Put off");
  await board.card("One", "Queued").click();
  await expectNoViolationInEitherTheme(page);

  model.script = () => complete("Paid for.");
  await page.getByRole("button", { name: "Try now" }).first().click();
  await expect(board.card("One", "Done")).toContainText("Paid for.");
});

test("a profile's page says where each price and context came from", async ({ board, model, muster, page }) => {
  const endpoints = {
    local: { url: model.url, prices: { large: { input: 10, output: 50 } }, models: { large: { context: 32_768 } } },
    work: { url: model.url, provider: "anthropic" },
  };
  const agent = { model: "local/large", fallback: ["work/claude-sonnet-4-6", "local/small"] };
  muster.configure(JSON.stringify({ endpoints, profiles: { agent } }));
  await board.open({ cards: [{ run: "true" }] });
  await page.getByRole("link", { name: "Profiles" }).click();
  const profile = page.getByRole("article");
  await expect(profile).toContainText(/32,768 tokens.*from the config/);
  await expect(profile).toContainText(/\$3.*\$15.*catalogue/);
});
