import { complete } from "../test/support/model-server";
import { agentCard, configFor, test } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect } from "./support/test";

test.use({
  config: ({ model }, use) => {
    const config = JSON.parse(configFor(model.url));
    for (const endpoint of Object.values(config.endpoints)) endpoint.requests = 1;
    return use(JSON.stringify(config));
  },
});

const mendable = (title) => ({ title, run: "test -e mended", attempts: 1 });

test("the gauges follow workers and an endpoint's requests", async ({ board, model, page }) => {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  model.script = () => released.then(() => complete("Done."));
  await board.open({ cards: ["Alpha", "Bravo", "Charlie"].map((title) => agentCard(title)) });
  const load = page.getByRole("region", { name: "Load" });
  await expect(load).toContainText(/Workers3 of 8.*Requests to \w+1 of 12 waiting/);
  await expectNoViolationInEitherTheme(page);
  release();
  await expect(load).toContainText(/Workers0 of 8.*Requests to \w+0 of 1$/);
});

test("a watcher filters the failed cards, retries them at once, and reads what happened", async ({
  board,
  muster,
  page,
}) => {
  await board.open({ cards: [mendable("Alpha"), mendable("Bravo"), { title: "Charlie", run: until("never") }] });
  await expect(board.cards("Needs you")).toHaveCount(2);
  await page.keyboard.press("a");
  const selection = page.getByRole("region", { name: "Selection" });
  await expect(selection).toContainText("3 cards selected");

  await page.getByRole("button", { name: "Filter" }).click();
  await page.getByRole("menuitemradio", { name: "Failed" }).click();
  await expect(board.card("Charlie")).toBeHidden();
  await expect(selection).toHaveText("2 cards selectedRetry 2");
  await expectNoViolationInEitherTheme(page);
  muster.release("mended");
  await selection.getByRole("button", { name: "Retry 2" }).click();
  await expect(page.getByText("No card matches")).toBeVisible();

  await page.goBack();
  await expect(board.cards("Done")).toHaveCount(2);
  await board.card("Charlie").click({ modifiers: ["Shift"] });
  await selection.getByRole("button", { name: "Cancel 1" }).click();
  await page.getByRole("button", { name: "Cancel 1 card" }).click();
  await expect(board.cards("Done")).toHaveCount(3);

  await page.getByRole("button", { name: "Activity" }).click();
  const entries = page.getByRole("list", { name: "Activity" }).getByRole("listitem");
  await expect(entries.filter({ hasText: "Alpha" })).toHaveText([
    /is done/,
    /started/,
    /was retried · owner/,
    /failedThe command exited with code 1/,
    /started/,
  ]);
  await expectNoViolationInEitherTheme(page);
  await page.getByText("Only trouble").click();
  await expect(entries.filter({ has: page.getByRole("button") })).toHaveText([/failed/, /failed/]);
  await entries.getByRole("button", { name: "Bravo" }).click();
  await expect(board.panel).toContainText("Bravo");
});
