import { until } from "./support/muster";
import { expect, test } from "./support/test";

test("the page says when the server is away, and catches up by itself", async ({ board, muster, page }) => {
  await board.open({ cards: [{ title: "Survive", run: `${until("go")}; echo survived`, attempts: 2 }] });
  await expect(board.card("Survive", "Running")).toBeVisible();

  await muster.stop();
  await expect(page.getByText("Muster is not answering.")).toBeVisible();
  muster.release("go");
  await muster.start();

  await expect(board.card("Survive", "Done")).toContainText("survived");
  await expect(page.getByText("Muster is not answering.")).toBeHidden();
});

test("the page says when the dispatcher is down, until it recovers", async ({ board, muster, page }) => {
  await board.open({
    cards: [
      { key: "first", title: "First", run: until("go") },
      { title: "Persist", run: "true", after: "first" },
    ],
  });
  await expect(board.card("First", "Running")).toBeVisible();

  muster.sql("CREATE TRIGGER full BEFORE INSERT ON runs BEGIN SELECT RAISE(ROLLBACK, 'The disk is full.'); END");
  muster.release("go");
  const banner = page.getByRole("alert").filter({ hasText: "The dispatcher is down" });
  await expect(banner).toContainText("It keeps trying.");

  muster.sql("DROP TRIGGER full");
  await expect(board.card("Persist", "Done")).toBeVisible();
  await expect(banner).toBeHidden();
});

test("a browser without the cookie is told how to sign in", async ({ board, muster, page }) => {
  await page.goto(muster.url);
  await expect(page.getByText("Open the link that muster serve printed")).toBeVisible();
  await board.visit("/");
  await expect(page.getByText("Start your first swarm")).toBeVisible();
});

test("edits to the config show up, and a broken one is announced", async ({ board, muster, page }) => {
  await board.visit("/profiles");
  await expect(page.getByText("No profiles yet")).toBeVisible();

  muster.configure("limits: { workers: many }");
  await expect(page.getByText("The config has a fault.")).toBeVisible();

  muster.configure("profiles: { tester: { command: npm test } }");
  await expect(page.getByRole("article")).toContainText("npm test");
  await expect(page.getByText("The config has a fault.")).toBeHidden();
});

test("a hidden tab gives up its stream, and catches up when it is shown", async ({ board, muster, page }) => {
  // A headless browser never hides a tab, so the test says that it did.
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const { id } = await board.open({ cards: [{ title: "Unseen", run: until("go") }] });

  const streamClosed = page.waitForEvent("requestfailed", (request) => request.url().includes("/api/events"));
  await setHidden(true);
  await streamClosed;
  muster.release("go");
  await muster.api.getSwarm({ id, wait: 60 });

  await setHidden(false);
  await expect(board.card("Unseen", "Done")).toBeVisible();
});
