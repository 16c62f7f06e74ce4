import { until } from "./support/muster";
import { expect, test } from "./support/test";

/** One card holds the only worker, so the rest stay where they are put. */
const plan = {
  workers: 1,
  cards: [
    { key: "hold", title: "Hold", run: until("go"), priority: 1 },
    ...["Alpha", "Bravo", "Charlie"].map((title) => ({ key: title[0], title, run: "true" })),
  ],
};

test("the mouse queues, reorders, cancels, retries and marks done", async ({ board, muster, page }) => {
  const { id } = await board.open(plan);
  await muster.api.addCard({ id, card: { title: "Delta", run: "true" }, draft: true });
  await expect(board.card("Delta", "Draft")).toBeVisible();

  await board.drag("Delta", board.heading("Queued"), "Queue");
  await expect(board.column("Queued")).toContainText(/free worker.*4.*Delta/);

  await board.drag("Charlie", board.card("Alpha"), "Move ahead of A");
  await expect(board.cards("Queued")).toHaveText([/Charlie/, /Alpha/, /Bravo/, /Delta/]);

  await board.drag("Bravo", page.getByText("Drop here to cancel"), "Cancel");
  await expect(board.card("Bravo", "Done").getByRole("img", { name: "Cancelled" })).toBeVisible();

  await board.drag("Bravo", board.heading("Queued"), "Retry");
  await expect(board.column("Queued")).toContainText(/free worker.*4.*Bravo/);

  await board.drag("Alpha", board.heading("Done"), "Mark done");
  await page.getByRole("dialog").getByText("Mark done").click();
  await expect(board.card("Alpha", "Done")).toBeVisible();

  await page.reload();
  await expect(board.cards("Queued")).toHaveText([/Charlie/, /Bravo/, /Delta/]);
});

test("the keyboard reorders and cancels, and the focus follows the card", async ({ board, page }) => {
  await board.open(plan);
  await expect(board.card("Hold", "Running")).toBeVisible();

  await board.pickUpByKeyboard("Alpha");
  await page.keyboard.press("ArrowDown");
  await expect(board.dropHint).toHaveText("Move behind B");
  await page.keyboard.press("Space");
  await expect(board.cards("Queued")).toHaveText([/Bravo/, /Alpha/, /Charlie/]);

  await board.pickUpByKeyboard("Charlie");
  for (const hint of [/dispatcher/, /ask or fail/, /Mark done/, /Cancel/]) {
    await page.keyboard.press("ArrowRight");
    await expect(board.dropHint).toHaveText(hint);
  }
  await page.keyboard.press("Space");
  await expect(board.card("Charlie", "Done")).toBeFocused();
});

test("a column that cannot take a card says why, and the board holds still meanwhile", async ({
  board,
  muster,
  page,
}) => {
  const { id } = await board.open(plan);
  await expect(board.card("Hold", "Running")).toBeVisible();

  await board.carry("Alpha", board.heading("Running"));
  await expect(board.dropHint).toHaveText("Only the dispatcher starts cards.");

  muster.release("go");
  await expect(board.status).toHaveText("Done");
  await expect(board.card("Alpha", "Queued")).toBeVisible();

  await page.mouse.up();
  await expect(board.card("Alpha", "Done")).toBeVisible();
  expect((await muster.api.getSwarm({ id })).counts.done).toBe(4);
});

test("a move that the server refuses rolls back with its reason", async ({ board, muster, page }) => {
  await board.open(plan);
  await expect(board.card("Hold", "Running")).toBeVisible();

  await board.carry("Alpha", page.getByText("Drop here to cancel"));
  muster.release("go");
  await expect(board.status).toHaveText("Done");
  await page.mouse.up();

  await expect(page.getByText("There is nothing to cancel.")).toBeVisible();
  await expect(board.card("Alpha", "Done").getByRole("img", { name: "Done" })).toBeVisible();
});
