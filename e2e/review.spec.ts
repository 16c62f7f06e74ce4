import { readFileSync } from "node:fs";
import { join } from "node:path";
import { call, complete, inTurns } from "../test/support/model-server";
import { agentCard } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { cartCard, conflictingCards, test } from "./support/project";
import { expect } from "./support/test";

test("the board tells what is verified, and the owner merges", async ({ board, muster, page, project }) => {
  const gate = join(muster.dir, "checked");
  await board.open({
    dir: project.dir,
    workspace: "worktree",
    cards: [
      cartCard,
      { title: "Notes", run: "echo Notes > NOTES.md" },
      {
        title: "Readme",
        run: "echo $MUSTER_ATTEMPT >> README.md",
        check: `${until(gate)}; grep 2 README.md || { echo 'too short'; exit 1; }`,
        attempts: 2,
        review: "critic",
      },
    ],
  });
  await expect(board.card("Readme", "Running")).toContainText("Checking");
  muster.release("checked");
  await expect(board.card("Readme", "Done")).toContainText("Verified");
  await expect(board.card("Notes", "Done")).not.toContainText(/verified/i);
  await expect(board.card(cartCard.title)).toContainText("Awaits your review");

  await board.card("Readme").click();
  await board.section("Verification").getByText("Check failed").click();
  await expect(board.section("Verification")).toContainText("too short");
  await expect(board.section("Verification")).toContainText("Approvedby critic");
  await expect(board.section("Attempts").getByRole("button")).toHaveText([
    /^MergeMerged/,
    /^Review by criticApproved/,
    /^Attempt 2/,
    /^Attempt 1Failed/,
  ]);
  await expectNoViolationInEitherTheme(page);
  await page.keyboard.press("Escape");

  const dialog = page.getByRole("dialog");
  await board.chooseAction("Merge the done cards");
  await expect(dialog).toContainText("leaves out 1 card");
  await dialog.getByRole("button", { name: "Merge the done cards" }).click();
  await expect(dialog).toBeHidden();
  expect(project.filesOn("main")).toContain("NOTES.md");

  await board.drag(cartCard.title, board.heading("Done"), "Approve");
  await expect(board.status).toHaveText("Done");
  project.write("src/cart.ts", "Mine.\n");
  await page.getByRole("button", { name: "Merge…" }).click();
  await dialog.getByRole("button", { name: "Merge", exact: true }).click();
  await expect(dialog.getByRole("alert")).toContainText("overwrite your uncommitted work in src/cart.ts");
  await expectNoViolationInEitherTheme(page);
  project.git("checkout", "src/cart.ts");
  await dialog.getByRole("button", { name: "Merge", exact: true }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByText("Merged into main")).toBeVisible();
  expect(readFileSync(join(project.dir, "src/cart.ts"), "utf8")).toContain("item.price * item.quantity");
});

test("a loose card's branch is pushed from its panel", async ({ board, model, muster, page, project }) => {
  const remote = join(muster.dir, "remote.git");
  project.git("init", "--bare", remote);
  project.git("remote", "add", "origin", remote);
  model.script = inTurns({ calls: [call("shell", { command: "echo Notes > NOTES.md" })] }, complete("Written."));
  await muster.api.createBoard({ name: "shop", dir: project.dir });
  const card = await muster.api.createCard({ card: agentCard("Notes", { board: "shop" }) });
  await board.visit(`/cards?board=shop&card=${card.id}`);
  await expect(board.section("Handoff")).toContainText("it is the worker’s own word");
  await expect(board.card("Notes", "Done")).toContainText("Unverified");
  await board.panel.getByRole("button", { name: "Merge…" }).click();
  await page.getByLabel("How to take the work").selectOption("Push to");
  await page.getByRole("button", { name: "Push", exact: true }).click();
  await expect(board.panel).toContainText("Pushed to origin/muster/");
  expect(project.git("ls-remote", "origin")).toContain(`muster/${card.swarmId}`);
});

test("a conflict names its files and its worktree, and is retried in place", async ({
  board,
  muster,
  page,
  project,
}) => {
  await board.open({ dir: project.dir, workspace: "worktree", cards: conflictingCards(muster.dir) });
  await expect(board.card("Store", "Done")).toBeVisible();
  muster.release("merged");
  await expect(board.card("Market", "Needs you")).toContainText("Conflict");

  await page.getByRole("link", { name: /^Needs you/ }).click();
  const need = page.getByRole("list", { name: "Needs" });
  await expect(need).toContainText("in README.md");
  await expect(need.locator("pre")).toContainText("/home/");
  await expectNoViolationInEitherTheme(page);

  // A card that an earlier release blocked keeps that release's words.
  await muster.stop();
  const earlier = "It conflicts in README.md. Resolve it in /old place after `git merge muster/old` and retry.";
  muster.sql(`UPDATE cards SET detail = '${earlier}' WHERE status = 'blocked'`);
  await muster.start();
  await expect(need).toContainText("run git merge muster/old in its worktree");
  await expect(need.locator("pre")).toHaveText("/old place");
  await need.getByRole("button", { name: "Retry" }).click();
  await page.goBack();
  await expect(board.status).toHaveText("Done");
});

test("work that is redone while it is being read is not approved unseen", async ({ board, muster, page }) => {
  const { cards } = await board.open({
    cards: [{ title: "Essay", run: "echo x >> tries; wc -l < tries", review: true }],
  });
  await page.getByRole("button", { name: "Review…" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("button", { name: "Approve" })).toBeVisible();
  await muster.api.requestChanges({ id: cards[0].id, text: "Again." });
  await expect(dialog.getByRole("alert")).toContainText("The work has changed since you looked");
  await dialog.getByRole("button", { name: "Review the new work" }).click();

  const sent = page.waitForRequest(/approve$/);
  await dialog.getByRole("button", { name: "Approve" }).click();
  const { runs } = await muster.api.getCard({ id: cards[0].id });
  expect((await sent).postDataJSON().run).toBe(runs[1].id);
  await expect(board.card("Essay", "Done")).toContainText("Sent back once");
});

test("a hidden tab tells of a new need, once it is asked to", async ({ board, muster, page }) => {
  const told: string[] = [];
  await page.exposeFunction("tell", (title: string) => told.push(title));
  // A headless browser has no desktop to show them on.
  await page.addInitScript(`window.Notification = class extends EventTarget {
    static permission = "granted";
    static requestPermission = async () => "granted";
    constructor(title) { super(); tell(title); }
  }`);
  await board.visit("/needs");
  await page.getByRole("button", { name: "Notify me" }).click();
  await expect(page.getByRole("button", { name: "Stop notifying" })).toBeVisible();
  await page.evaluate(() => {
    Object.defineProperties(document, { hidden: { value: true }, hasFocus: { value: () => false } });
    document.dispatchEvent(new Event("visibilitychange"));
  });

  await muster.api.createSwarm({ plan: { cards: [{ title: "Essay", run: "true", review: true }] }, cwd: muster.dir });
  await expect.poll(() => told).toEqual(["Notifications are on", "Review: Essay"]);
  await expect(page).toHaveTitle(/^\(1\)/);
});

test("on a laptop, comments on lines of a diff go back to the worker", async ({ board, page, project }) => {
  await board.open({ dir: project.dir, workspace: "worktree", cards: [cartCard] });
  await page.getByRole("button", { name: "Review…" }).click();
  const dialog = page.getByRole("dialog");
  const diff = dialog.getByRole("region", { name: "Diff" });
  const comment = async (line: number, text: string) => {
    await diff.getByRole("button", { name: `Comment on src/cart.ts, line ${line}`, exact: true }).click();
    await page.keyboard.type(text);
  };
  await expect(dialog.getByRole("list", { name: "Files" })).toBeVisible();
  await comment(7, "Never mind.");
  await comment(8, "Round this to cents.");
  await diff.getByRole("button", { name: "Remove the comment" }).first().click();
  await expect(dialog).toContainText("includes 1 line comment");
  await expectNoViolationInEitherTheme(page);
  await dialog.getByRole("button", { name: "Request changes" }).click();

  await expect(board.card(cartCard.title, "Needs you")).toContainText("Sent back once");
  await page.getByRole("button", { name: "Review…" }).click();
  await dialog.getByRole("list", { name: "Files" }).getByText("told.txt").click();
  await expect(diff).toContainText(/src\/cart\.ts, line 8:.*Round this to cents\./);
  await expect(diff).not.toContainText("Never mind.");
});

test("a swarm whose branch was merged with git says so", async ({ board, page, project }) => {
  const cards = [{ title: "Write", run: "echo new > new.txt" }];
  const { id } = await board.open({ dir: project.dir, workspace: "worktree", cards });
  await expect(board.status).toHaveText("Done");
  await expect(page.getByText("Not merged")).toBeVisible();

  project.git("merge", `muster/${id}`);
  await page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByText("Merged into main")).toBeVisible();
  await expect(page.getByRole("button", { name: "Merge…" })).toBeHidden();
});
