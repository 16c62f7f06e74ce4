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
