import type { Page } from "@playwright/test";
import { repositoryIn } from "../test/support/repository";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { suite } from "./support/project";
import { test as base, expect } from "./support/test";

const FEEDBACK = "node -p 'JSON.parse(fs.readFileSync(process.env.MUSTER_BRIEFING)).feedback.join()'";

const profiles = {
  cutter: { command: "sed -i.old '/rounds/d' test/cart.test.js; rm test/*.old; echo All tests pass." },
  // Once it is asked for changes, it writes down what it was told.
  writer: {
    command: `if [ -e $MUSTER_CARD.md ]; then ${FEEDBACK} > told.txt; else echo Written > $MUSTER_CARD.md; fi; echo It covers every option.`,
  },
};

const test = base.extend<{ project: ReturnType<typeof repositoryIn> }>({
  config: JSON.stringify({ sandbox: false, profiles }),
  project: ({ muster }, use) =>
    use(repositoryIn(muster.dir, { "README.md": "# Shop\n", "test/cart.test.js": suite("adds", "rounds") })),
});

const guide = { key: "guide", title: "Write the guide", prompt: "Write.", profile: "writer" };
const index = {
  key: "index",
  title: "Index the guide",
  run: "echo guide.md > index.txt; echo Indexed.",
  after: ["guide"],
};
const rates = { key: "rates", title: "Import the tax rates", run: "seq 500 > rates.txt; echo Imported 500 rates." };
const night = (dir: string, cards: object[]) => ({ title: "Night", dir, workspace: "worktree", cards });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const button = (within: Pick<Page, "getByRole">, name: string) => within.getByRole("button", { name, exact: true });

test("a review goes from the riskiest card to the merge, by keyboard", async ({ board, page, project }) => {
  test.slow();
  const cut = { key: "cut", title: "Mend the rounding", prompt: "Mend it.", profile: "cutter", check: "node --test" };
  const logo = { key: "logo", title: "Draw a logo", run: "echo o > logo.txt; echo Drawn.", check: "test -d test" };
  await board.open(night(project.dir, [logo, rates, guide, cut]));
  await expect(board.status).toHaveText("Needs you");
  await button(page, "Review it all").click();
  const review = page.getByRole("article", { name: "Review" });
  await expect(review.getByRole("heading", { level: 2 })).toHaveText([
    "4 cards to look at",
    "Flagged",
    "Large",
    "The rest",
    "Accept the flags on 1 card first.",
  ]);
  await expect(region(page, "Flagged")).toContainText(/All tests pass\..*1 file.*−1.*1 test file.*1 check passed/);
  await expect(region(page, "Large")).toContainText(/Imported 500 rates\..*\+500.*No test touched.*No check passed/);
  await expectNoViolationInEitherTheme(page);

  await page.keyboard.press("j");
  const at = ({ title }: { title: string }) => page.getByRole("dialog", { name: title, exact: true });
  await expect(at(cut).getByRole("region", { name: "Diff" })).toContainText('test("rounds"');
  await expect(button(at(cut), "Ask for changes")).toBeVisible();
  await expectNoViolationInEitherTheme(page);
  await page.keyboard.press("a");
  await expect(at(rates)).toContainText("2 of 4 · Large");
  await page.keyboard.press("k");
  await expect(at(cut)).toContainText("Verified");
  await page.keyboard.press("j");
  await expect(at(rates)).toContainText("rates.txt");
  await page.keyboard.press("s");
  await expect(button(at(logo), "Drop…")).toBeVisible();
  await page.keyboard.press("d");
  await button(page, "Drop the card").click();
  await expect(button(at(logo), "Undo the drop")).toBeVisible();
  await expectNoViolationInEitherTheme(page);
  await page.keyboard.press("j");
  await expect(button(at(guide), "Ask for changes")).toBeVisible();
  await page.keyboard.press("r");
  await page.keyboard.type("Add a sample.");
  await page.keyboard.press("Control+Enter");
  await button(page.getByRole("dialog", { name: "Night" }), "Close").click();

  await expect(board.status).toHaveText("Done");
  await page.reload();
  await expect(region(page, "Progress")).toContainText("2 of 3 seen");
  await expect(page.getByRole("checkbox", { name: `Seen: ${guide.title}` })).not.toBeChecked();
  await expect(region(page, "Left out")).toContainText(logo.title);
  await expectNoViolationInEitherTheme(page);
  await button(page, "Go on reading").click();
  await expect(at(guide)).toContainText("Add a sample.");
  for (const card of [guide, cut]) {
    await expect(at(card).getByRole("region", { name: "Diff" })).toBeFocused();
    await page.keyboard.press("s");
  }
  await button(page.getByRole("dialog", { name: "Night" }), "Merge").click();
  await expect(region(page, "Merge")).toContainText("Merged into main");
  expect(project.filesOn("main")).toEqual(["README.md", "guide.md", "rates.txt", "test/cart.test.js", "told.txt"]);
});

test("on a phone, a review opens on what needs a decision and is walked by touch", async ({ board, page, project }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await board.open(night(project.dir, [guide, rates, { title: "Doomed", run: "echo Half > half.txt; exit 3" }]));
  await button(page, "Review it all").click();
  await expect(region(page, "Needs a decision")).toContainText("Doomed");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectNoViolationInEitherTheme(page);
  await button(region(page, "Needs a decision"), "Drop…").click();
  await button(page, "Drop the card").click();
  await expect(region(page, "Needs a decision")).toBeHidden();

  await button(page, rates.title).click();
  const dialog = page.getByRole("dialog");
  await expect(button(dialog, "Ask for changes")).toBeInViewport();
  await expectNoViolationInEitherTheme(page);
  await button(dialog, "Seen, next").click();
  await expect(dialog).toContainText("guide.md");
  await button(dialog, "Seen, on to Merge").click();
  await expect(button(dialog, "Merge")).toBeEnabled();
  await button(dialog, "Close").click();
  await expect(region(page, "Progress")).toContainText("You have seen it all");
});

test("a drop shows what goes with it and can be undone, and a merged card is reverted", async ({
  board,
  page,
  project,
}) => {
  test.slow();
  await board.open(night(project.dir, [guide, index, rates]));
  await expect(board.status).toHaveText("Done");
  const dialog = page.getByRole("dialog");
  async function drop() {
    await button(board.panel, "Drop…").click();
    await expect(region(page, "Goes with it")).toContainText(`${index.title}It comes after guide.`);
    await expectNoViolationInEitherTheme(page);
    await button(dialog, "Drop 2 cards").click();
    await expect(board.panel.getByRole("status").first()).toHaveText("Dropped");
  }
  await board.card(guide.title).click();
  await drop();
  await button(page, "Undo").click();
  await expect(board.section("Handoff")).toBeVisible();
  await expect(board.status).toHaveText("Done");
  await drop();
  await expect(board.card(index.title).getByRole("img", { name: "Dropped" })).toBeAttached();
  await expect(board.status).toHaveText("Done");
  await expect(board.section("Put forward")).toContainText(/Before it was dropped.*It covers every option\./);
  await expectNoViolationInEitherTheme(page);
  await button(board.section("Dropped"), "Undo the drop").click();
  await expect(board.section("Handoff")).toBeVisible();

  await expect(board.status).toHaveText("Done");
  await button(page, "Merge…").click();
  await button(dialog, "Merge").click();
  await expect(button(board.panel, "Revert…")).toBeVisible();
  await expect(button(board.panel, "Ask for changes…")).toBeHidden();
  await page.keyboard.press("6");
  await expect(page.getByRole("list", { name: "Activity" })).toContainText(
    /Index the guide was brought back.*has had its branch rebuilt.*Write the guide was dropped/,
  );
  await button(board.panel, "Revert…").click();
  await expect(dialog).toContainText("Its work is in main already.");
  await expectNoViolationInEitherTheme(page);
  await button(dialog, "Revert 2 cards").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Revert guide and index");
});

test("a comment on a done card becomes a request for changes, with line comments", async ({ board, page, project }) => {
  const { id } = await board.open(night(project.dir, [guide, index]));
  await expect(board.status).toHaveText("Done");
  await board.card(guide.title).click();
  await board.panel.getByLabel("Your comment").fill("Say more.");
  await expect(board.section("Comments")).toContainText("nobody will read a comment");
  await expectNoViolationInEitherTheme(page);
  await button(board.panel, "Ask for changes instead").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("Your feedback")).toHaveValue("Say more.");
  await dialog.getByRole("button", { name: /Comment on .*line 1/ }).click();
  await page.keyboard.type("Written by whom?");
  await button(dialog, "Ask for changes").click();
  await expect(board.card(index.title, "Done")).toContainText("Built on an older result");
  const branch = project.branches().find((name: string) => name.includes(id));
  expect(project.git("show", `${branch}:told.txt`)).toMatch(/Say more\..*guide\.md, line 1.*Written by whom\?/s);

  await expect(button(board.panel, "Ask for changes…")).toBeVisible();
  project.git("merge", branch);
  // The person comes back from their terminal.
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(button(board.panel, "Revert…")).toBeVisible();
  await expect(button(board.panel, "Ask for changes…")).toBeHidden();
});

test("a refused merge offers an update, and a partial one leaves only the rest", async ({
  board,
  muster,
  page,
  project,
}) => {
  test.slow();
  const late = { key: "late", title: "Retitle", run: `${until(`${muster.dir}/late`)}; echo '# Store' > README.md` };
  await board.open(night(project.dir, [guide, late]));
  await expect(board.card(guide.title, "Done")).toBeVisible();
  const dialog = page.getByRole("dialog");
  project.commit({ "NEWS.md": "News\n" });
  await board.chooseAction("Update the branch…");
  await expectNoViolationInEitherTheme(page);
  await button(dialog, "Update").click();
  await expect(page.getByText("Brought in 1 commit of main.")).toBeVisible();
  await board.chooseAction("Merge the done cards…");
  await button(dialog, "Merge the done cards").click();
  await expect(dialog).toBeHidden();

  muster.release("late");
  await expect(board.status).toHaveText("Done");
  await expect(page.getByText("1 card not merged yet")).toBeVisible();
  project.commit({ "README.md": "# Market\n" });
  await button(page, "Merge…").click();
  await expect(dialog).toContainText("left since the last merge: the changes of 1 card.");
  await expect(dialog).toContainText("# Store");
  await expect(dialog).not.toContainText("guide.md");
  await button(dialog, "Merge").click();
  await expect(dialog.getByRole("alert")).toContainText("README.md");
  await expect(dialog).not.toContainText("muster update");
  await expectNoViolationInEitherTheme(page);
  await button(dialog, "Update the branch").click();
  await expect(page.getByText(/A new card is bringing in \d+ commits? of main/)).toBeVisible();
  await expect(dialog).toBeHidden();
  await expect(page.locator("[data-card]")).toHaveCount(3);
});
