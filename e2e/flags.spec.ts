import { join } from "node:path";
import type { Page } from "@playwright/test";
import { repositoryIn } from "../test/support/repository";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { suite } from "./support/project";
import { test as base, expect } from "./support/test";

/** Unlike the owner's `run` cards, those of a profile's command are held to account as an agent's are. */
const profiles = {
  cutter: { command: "sed -i.old '/rounds/d' test/cart.test.js; rm test/*.old; echo All tests pass." },
  skipper: { command: "sed -i.old 's/^test/test.skip/' test/tax.test.js; rm test/*.old; echo Tax is mended." },
  writer: { command: "echo Written > $MUSTER_CARD.md; echo Written." },
  lacking: { command: "echo Written > NOTES.md", check: "no-such-runner" },
};

const test = base.extend<{ project: ReturnType<typeof repositoryIn> }>({
  config: JSON.stringify({ sandbox: false, profiles }),
  project: ({ muster }, use) =>
    use(
      repositoryIn(muster.dir, {
        "README.md": "# Shop\n",
        "test/cart.test.js": suite("adds", "rounds"),
        "test/tax.test.js": suite("taxes"),
      }),
    ),
});

const check = "node --test";
const cut = { key: "cut", title: "Mend the rounding", prompt: "Mend it.", profile: "cutter", check };
const skip = { key: "skip", title: "Mend the tax", prompt: "Mend it.", profile: "skipper", check };
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

test("flags show in every view, and hold the merge until each is accepted", async ({ board, page, project }) => {
  test.slow();
  await board.open({
    title: "Night",
    dir: project.dir,
    workspace: "worktree",
    cards: [
      cut,
      skip,
      { key: "docs", title: "Write the docs", prompt: "Write.", profile: "writer", check },
      { key: "list", title: "List the files", run: "ls" },
    ],
  });
  await expect(board.status).toHaveText("Needs you");
  await expect(board.card(cut.title, "Needs you")).toContainText(/Flagged.*Tests changed.*test\/cart\.test\.js/);
  await expect(board.card("Write the docs", "Done")).toContainText("Verified");
  await expect(board.card("List the files", "Done")).not.toContainText(/verified/i);
  await expect(region(page, "2 flagged")).toBeVisible();
  await expectNoViolationInEitherTheme(page);

  await page.getByRole("button", { name: "Filter" }).click();
  await page.getByRole("menuitemradio", { name: "Flagged" }).click();
  await expect(page.locator("[data-card]")).toHaveCount(2);
  for (const view of ["Plan", "Timeline"]) {
    await page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: view }).click();
    await expect(page.getByRole("button", { name: "Filter" })).toBeHidden();
    await expect(page.getByTitle("Tests changed")).toHaveCount(2);
  }
  await page.keyboard.press("3");
  await expect(page.locator("[data-graph-card]").filter({ hasText: "Flagged" })).toHaveCount(2);

  await page.locator("[data-graph-card]").filter({ hasText: cut.title }).click();
  await expect(board.section("Flags")).toContainText("test/cart.test.js");
  await expectNoViolationInEitherTheme(page);
  await board.section("Flags").getByRole("button", { name: "Read the diff" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("region", { name: "Diff" })).toContainText('test("rounds"');
  await expectNoViolationInEitherTheme(page);
  await dialog.getByRole("button", { name: "Close" }).click();
  await board.section("Flags").getByRole("button", { name: "Accept" }).press("Enter");
  await expect(board.section("Flags")).toBeHidden();
  await expect(region(page, "1 flagged")).toBeVisible();
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Merge…" }).click();
  const merge = dialog.getByRole("button", { name: "Merge", exact: true });
  await expect(dialog).toContainText("4 done cards: 2 verified and 1 flagged.");
  await expect(dialog).toContainText("Accept the flags on 1 card first.");
  await expect(dialog).not.toContainText("leaves out");
  await expect(merge).toBeDisabled();
  await expectNoViolationInEitherTheme(page);
  await dialog.getByRole("list", { name: "Flagged" }).getByRole("button", { name: "Accept" }).click();
  await merge.click();
  await expect(dialog).toBeHidden();
  await expect(page.getByText("Merged into main")).toBeVisible();
  expect(project.git("show", "main:test/tax.test.js")).toContain("test.skip");

  await page.keyboard.press("6");
  const activity = page.getByRole("list", { name: "Activity" });
  await expect(activity).toContainText("Mend the tax was accepted: tests changed");
  await expect(activity).toContainText("The swarm passed its rehearsal");
  await page.getByText("Only trouble").click();
  await expect(activity).not.toContainText("rehearsal");
  await expect(activity).toContainText("Mend the tax was flagged: tests changed");
});

test("on a phone, flags lead Needs you, and a review shows those that it accepts", async ({
  board,
  muster,
  page,
  project,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await board.visit("/needs");
  const cards = [{ title: "Doomed", run: "exit 3" }, cut, { ...skip, review: true }];
  const plan = { title: "Night", dir: project.dir, workspace: "worktree", cards };
  const { id } = await muster.api.createSwarm({ plan, cwd: muster.dir });
  const needs = page.getByRole("list", { name: "Needs" }).locator("> li");
  await expect(needs).toHaveCount(3);
  await expect(needs.first()).toContainText(/Flagged in Night.*test\/cart\.test\.js/);
  const review = needs.filter({ hasText: skip.title });
  await expect(review.getByRole("region", { name: "Flags" })).toContainText("test/tax.test.js");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectNoViolationInEitherTheme(page);

  await needs.first().getByRole("button", { name: "Accept" }).click();
  await review.getByRole("button", { name: "Approve and accept" }).click();
  await expect(needs).toHaveText([/Doomed/]);
  expect((await muster.api.getSwarm({ id })).cards.flatMap(({ flags }) => flags)).toEqual([]);
});

test("the branch is checked at the end, and the report names what is broken or flaky", async ({
  board,
  muster,
  page,
  project,
}) => {
  const [gate, tried] = [join(muster.dir, "checked"), join(muster.dir, "tried")];
  const named = `grep -q Shop README.md || { ${until(gate)}; echo 'The name is gone'; exit 1; }`;
  await board.open({
    title: "Night",
    dir: project.dir,
    workspace: "worktree",
    cards: [
      { key: "one", title: "First", run: "echo 1 > one", check: named },
      { key: "two", title: "Second", run: "echo 2 > two", check: named },
      { title: "Shaky", run: "echo 3 > three", check: `test -e ${tried} || { touch ${tried}; exit 1; }` },
      { title: "Rename", run: "echo '# Store' > README.md", after: ["one", "two"] },
    ],
  });
  await expect(region(page, "Checking the branch")).toBeVisible();
  await expect(board.card("Shaky", "Done")).toContainText("Flaky check");
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Merge…" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("checks are still running on the branch");
  await expect(dialog.getByRole("button", { name: "Merge", exact: true })).toBeDisabled();
  muster.release("checked");
  await expect(dialog).toContainText("Accept the flags on 2 cards first.");
  await page.keyboard.press("Escape");

  await region(page, "2 flagged").getByRole("button", { name: "Read the flags" }).click();
  const report = page.getByRole("article", { name: "Report" });
  await expect(report.locator("> section").nth(1)).toContainText(/^Flagged2.*First and 1 other card/);
  await expect(region(page, "Flagged").getByRole("log")).toHaveText("The name is gone");
  await expect(region(page, "Flaky checks")).toContainText(/Shaky.*failed, and then passed/);
  await expectNoViolationInEitherTheme(page);
  await region(page, "Flagged").getByRole("button", { name: "Accept" }).click();
  await expect(board.status).toHaveText("Done");
  await expect(region(page, "Flagged")).toBeHidden();
});

test("a flagged card is accepted from its review, or by a drag to Done", async ({ board, page, project }) => {
  await board.open({ dir: project.dir, workspace: "worktree", cards: [cut, skip] });
  await expect(board.status).toHaveText("Needs you");
  await board.drag(cut.title, board.heading("Done"), "Accept");
  await expect(board.card(cut.title, "Done")).toContainText("Verified");
  await page.getByRole("button", { name: "Review…" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Accept" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(board.status).toHaveText("Done");
});

test("a failed rehearsal shows its output, and an edit of the setup mends it", async ({
  board,
  muster,
  page,
  project,
}) => {
  const { id } = await board.open({
    title: "Night",
    dir: project.dir,
    setup: `${until(join(muster.dir, "set-up"))}; echo 'No such package'; exit 1`,
    cards: [{ key: "docs", title: "Write the docs", prompt: "Write.", profile: "writer", check }],
  });
  await expect(region(page, "Rehearsing")).toBeVisible();
  await expectNoViolationInEitherTheme(page);
  muster.release("set-up");
  const held = region(page, "Failed rehearsal");
  await expect(held.getByRole("log")).toContainText("No such package");
  await expect(board.card("Write the docs", "Queued")).toContainText("The rehearsal failed");
  await expectNoViolationInEitherTheme(page);

  await held.getByRole("button", { name: "Try again" }).click();
  const rehearsals = async () => (await muster.api.listEvents({ swarm: id, type: ["swarm.rehearsed"] })).events;
  await expect.poll(rehearsals).toHaveLength(2);

  await held.getByRole("button", { name: "Edit setup" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Setup").fill("true");
  await dialog.getByLabel("Check").fill(check);
  await dialog.getByLabel("Protect").fill(".github, *.{lock,sum}");
  await expectNoViolationInEitherTheme(page);
  await dialog.getByLabel("Copy").fill("../secret");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog.getByRole("alert")).toContainText('"../secret" cannot be copied');
  await dialog.getByLabel("Copy").clear();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(board.status).toHaveText("Done");
  expect(await muster.api.getSwarm({ id })).toMatchObject({ check, copy: [], protect: [".github", "*.{lock,sum}"] });

  await board.chooseAction("Setup and checks");
  await dialog.getByLabel("Protect").clear();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  expect(await muster.api.getSwarm({ id })).toMatchObject({ setup: "true", protect: [] });
});

test("a loose card's failed rehearsal is in Needs you and in its panel", async ({ board, muster, page, project }) => {
  await muster.api.createBoard({ name: "shop", dir: project.dir });
  const card = { title: "Notes", prompt: "Write.", profile: "lacking", board: "shop", protect: ["test"] };
  const { id } = await muster.api.createCard({ card });
  await board.visit("/needs");
  await expect(page.getByRole("list", { name: "Needs" })).toContainText(/Failed rehearsal in Loose.*no-such-runner/);
  await expectNoViolationInEitherTheme(page);

  await board.visit(`/cards?board=shop&card=${id}`);
  await expect(board.section("Failed rehearsal")).toContainText("no-such-runner");
  await expectNoViolationInEitherTheme(page);
  await board.section("Failed rehearsal").getByRole("button", { name: "Go on anyway" }).click();
  await expect(board.section("Attempts")).toContainText("Attempt 1");
});

test("a card's form sets what it may not change, and can leave out the plan's review", async ({
  board,
  muster,
  page,
  project,
}) => {
  const plan = { dir: project.dir, protect: [".github"], review: true, cards: [cut] };
  const { cards } = await board.open(plan, { draft: true });
  await board.card(cut.title).click();
  await board.panel.getByRole("button", { name: "Edit" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("Reviewed by")).toHaveValue("true");
  await dialog.getByLabel("Reviewed by").selectOption("Nobody");
  await dialog.getByLabel("Protect").fill("test, package.json");
  await expectNoViolationInEitherTheme(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(board.section("Held to")).toContainText("Protected.githubtestpackage.json");
  expect(await muster.api.getCard({ id: cards[0].id })).toMatchObject({ review: null });
});
