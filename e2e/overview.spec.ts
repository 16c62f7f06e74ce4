import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";

const quick = (title: string, more = {}) => ({ title, cards: [{ title: "Look", run: "true" }], ...more });

test("home is the only swarm, then the overview, and a board still opens on its swarm", async ({
  board,
  muster,
  page,
}) => {
  const heading = page.getByRole("heading", { level: 1 });
  await muster.api.createSwarm({ plan: quick("First"), cwd: muster.dir });
  await board.visit("/");
  await expect(heading).toHaveText("First");
  await muster.api.createBoard({ name: "shop" });
  await muster.api.createSwarm({ plan: quick("Second", { board: "shop" }), cwd: muster.dir });
  await board.visit("/");
  await expect(heading).toHaveText("Overview");
  await page
    .getByRole("list", { name: "Boards" })
    .getByRole("link", { name: /default/ })
    .click();
  await expect(heading).toHaveText("First");
});

test("the overview follows every board, and remembers the last look", async ({ board, muster, page }) => {
  const start = (plan: object, wait?: number) => muster.api.createSwarm({ plan, cwd: muster.dir, wait });
  const part = (name: string) => page.getByRole("region", { name, exact: true });
  const ended = part("Ended").getByRole("listitem");
  await muster.api.createBoard({ name: "shop" });
  await start(quick("Update the dependencies"), 60);
  await start({ title: "Fix the checkout", board: "shop", cards: [{ title: "Run the tests", run: "false" }] }, 60);
  muster.sql(`
    with recursive days(ago) as (select 0 union all select ago + 1 from days where ago < 11)
    insert into model_requests
      (swarm_id, card_id, run_id, model, fallback, estimated, input_tokens, output_tokens, cached_tokens, usd, started_at, ended_at)
    select swarm_id, card_id, id, 'big', 0, 0, 90000, 4000, 0, iif(ago = 3, null, 1 + ago * 3 % 5), started_at, ended_at - ago * 86400000
    from (select * from runs order by rowid limit 1), days`);
  const cards = [
    { key: "read", run: "true" },
    { key: "write", run: until("written"), after: "read", estimate: "20m" },
  ];
  await start({ title: "Translate the manual", cards });

  await board.visit("/overview");
  await expect(part("Needs you")).toContainText("Failure in Fix the checkout");
  await expect(ended).toHaveText([/Fix the checkout.*shop.*1 failed.*cost unknown/, /Update the dependencies/]);
  await expect(part("Under way")).toContainText(/Translate the manual.*1 of 2 cards done.*Ends around/);
  await expect(part("Spending")).toContainText("At least $30.00");
  await expect(part("Spending")).toContainText("The cost of 1 of 12 requests is unknown.");
  await expectNoViolationInEitherTheme(page);
  await page.setViewportSize({ width: 375, height: 1100 });
  await expect(part("Spending")).toBeInViewport();
  await part("Spending")
    .getByRole("button", { name: /unknown/ })
    .click();
  await expect(part("Spending").getByText("Unknown", { exact: true })).toBeVisible();

  await page.reload();
  await expect(ended).toHaveCount(2);
  await page.getByRole("button", { name: "Mark as seen" }).click();
  await expect(part("Ended")).toContainText("Nothing has ended");
  muster.release("written");
  await expect(ended).toHaveText([/Translate the manual/]);
  await expect(part("Under way")).toContainText("Nothing is running.");
  await page.reload();
  await expect(ended).toHaveText([/Translate the manual/]);

  await page.clock.setFixedTime(Date.now() + 60 * 60_000);
  await page.reload();
  await expect(part("Ended")).toContainText("Nothing has ended");
});
