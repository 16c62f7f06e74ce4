import { expectNoViolationInEitherTheme } from "./support/axe";
import { test } from "./support/night";
import { expect } from "./support/test";

test("sixty cards are seen at a glance, on the board and in the live view", async ({ board, night, page }) => {
  test.slow();
  await board.open(night);
  await expect(board.heading("Needs you")).toHaveText("Needs you3", { timeout: 120_000 });
  await expect(board.heading("Done")).toHaveText("Done23", { timeout: 120_000 });
  for (const column of ["Queued", "Running", "Done"] as const)
    await expect(board.cards(column).nth(7)).toBeInViewport({ ratio: 1 });
  expect((await board.heading("Draft").boundingBox())?.width).toBeLessThan(40);
  await expect(board.card("Count quantities in accounts")).toContainText(/Looping.*agent/);

  const reason = board.column("Queued").getByText(/^Waiting for a free worker/);
  await expect(reason).toHaveCount(1);
  await reason.click();
  await expect(board.cards("Queued").first()).toContainText("Document the cart");
  await expectNoViolationInEitherTheme(page);

  await expect(board.cards("Running").first()).not.toContainText("local/large");
  await page.keyboard.press("f");
  await page.reload();
  await expect(board.cards("Running").first()).toContainText("local/large");

  await page.keyboard.press("9");
  const rows = page.getByRole("table", { name: "Live runs" }).locator("tbody tr");
  await expect(rows).toHaveCount(12);
  const row = (title: string) => rows.filter({ hasText: title });
  await expect(row("in accounts")).toContainText(/Read src\/money.ts.*Looping.*6 times.*src\/accounts.ts/);
  await expect(row("in sessions")).toContainText(/Costly.*\$1.95.*docs\/sessions.md\+1/);
  await expect(rows.nth(1)).toContainText(/Looping|Costly/);
  await expectNoViolationInEitherTheme(page);
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(board.panel).toContainText(/Count quantities in (accounts|sessions)/);
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Live" }).click();
  await expect(row("in accounts")).toContainText("Count quantities in every total");
  await row("in accounts").getByRole("button", { name: /^Stop/ }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Stop" }).click();
  await expect(row("in accounts")).toHaveCount(0);
});

test("a draft gets its profile and its directory, and a command is typed into a column", async ({
  board,
  model,
  muster,
  night: _,
  page,
}) => {
  model.script = () => "The work is finished.";
  const cards = ["One", "Two", "Three"].map((title) => ({ title, prompt: `Do ${title}.` }));
  const { id } = await muster.api.createSwarm({ plan: { cards }, draft: true });
  await board.visit(`/swarm?id=${id}`);
  await expect(page.getByText("Nobody has been chosen to do 3 cards.")).toBeVisible();
  await board.card("One").click({ modifiers: ["Shift"] });
  await page.getByRole("button", { name: "Give 1 to…" }).click();
  await page.getByRole("menuitem", { name: "agent" }).click();
  await expect(board.card("One")).toContainText("agent");
  await page.getByRole("button", { name: "Choose a profile" }).click();
  await page.getByLabel("Done by").selectOption("scout");
  await page.getByLabel("Directory").fill(muster.dir);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(board.cards("Draft")).toHaveText([/One.*agent/, /Two.*scout/, /Three.*scout/]);
  await page.getByRole("button", { name: "Start" }).click();

  await page.getByRole("button", { name: "Type a command into Queued" }).click();
  await expect(page.getByText(`It runs in ${muster.dir}.`)).toBeVisible();
  await page.keyboard.type("pwd");
  await page.keyboard.press("Enter");
  await expect(board.card("pwd", "Done")).toContainText(muster.dir);
  await expect(page.getByRole("textbox", { name: "Command" })).toBeEmpty();
});
