import { createClient } from "../lib/contract/client";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";

test.use({ config: "profiles: { greeter: { command: echo hello } }" });

test("an agent's swarm names its creator, and comments name their authors", async ({ board, muster, page }) => {
  const { token } = await muster.api.createToken({ name: "scout", role: "agent" });
  const scout = createClient({ url: muster.url, token });
  const plan = { cards: [{ title: "Greet", prompt: "Greet.", profile: "greeter" }] };
  const { id, cards } = await scout.createSwarm({ plan, draft: true });
  await board.visit(`/swarm?id=${id}`);
  await expect(page.getByText("Created by the agent scout")).toBeVisible();

  await board.card("Greet").click();
  await page.getByLabel("Your comment").fill("Be <b>brief</b>.");
  await page.getByRole("button", { name: "Comment", exact: true }).click();
  await expect(page.getByLabel("Your comment")).toHaveValue("");
  await scout.commentCard({ id: cards[0]?.id ?? "", text: "Understood." });
  await expect(board.section("Comments").getByRole("listitem")).toHaveText([
    /^Owner.*Be <b>brief<\/b>\.$/,
    /^scoutAgent.*Understood\.$/,
  ]);
  await expectNoViolationInEitherTheme(page);
});

test("a dependency is added from the panel, and a cycle is refused with its path", async ({ board, page }) => {
  await board.open({
    cards: [
      { key: "hold", title: "Hold", run: until("never") },
      { key: "api", title: "Build the API", run: "true", after: "hold" },
      { key: "ui", title: "Build the UI", run: "true", after: "api" },
      { key: "docs", title: "Write the docs", run: "true" },
    ],
  });
  await expect(page.getByText("Created by")).toBeHidden();
  await board.card("Build the API").click();
  await page.getByRole("button", { name: "Add a dependency" }).click();
  await expect(page.getByRole("option")).toHaveText([/Build the UI/, /Write the docs/]);
  await page.getByRole("option", { name: /Build the UI/ }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("api → ui → api would be a cycle.");
  await expectNoViolationInEitherTheme(page);

  await page.getByRole("combobox").fill("docs");
  await page.keyboard.press("Enter");
  await expect(board.section("Waits for").getByRole("listitem")).toHaveText([/Hold/, /Write the docs/]);
  await expect(page.getByRole("dialog")).toBeHidden();
});
