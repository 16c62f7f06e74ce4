import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, complete, inTurns } from "../test/support/model-server";
import { agentCard } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { type Muster, until } from "./support/muster";
import { conflictingCards, test } from "./support/project";
import { expect } from "./support/test";

const CHANGED = "The work has changed since you looked";
const notes = { key: "notes", title: "Notes", run: "echo Notes > NOTES.md; echo Wrote the notes." };

async function editWorktree(muster: Muster, id: string, file: string, text: string) {
  writeFileSync(join((await muster.api.getCard({ id })).workspace, file), text);
}

test("an edit made while the diff is open refuses the verdict, and keeps what was typed", async ({
  board,
  muster,
  page,
  project,
}) => {
  const { id, cards } = await board.open({
    dir: project.dir,
    workspace: "worktree",
    cards: [{ ...notes, review: true }],
  });
  await page.getByRole("button", { name: "Review…" }).click();
  const dialog = page.getByRole("dialog");
  const approve = dialog.getByRole("button", { name: "Approve" });
  await dialog.getByRole("button", { name: "Comment on NOTES.md, line 1" }).click();
  await page.keyboard.type("A good start.");
  await dialog.getByLabel("Your feedback").fill("Thanks.");
  await editWorktree(muster, cards[0].id, "NOTES.md", "Notes\nSlipped in\n");
  await approve.click();

  await expect(dialog.getByRole("alert")).toContainText(CHANGED);
  await expect(dialog.getByRole("region", { name: "Diff" })).toContainText("Slipped in");
  await expect(approve).toBeDisabled();
  await expect(page.locator("[data-sonner-toast]")).toHaveCount(0);
  await expect(dialog.getByLabel("Your feedback")).toHaveValue("Thanks.");
  await expect(dialog.getByLabel("Your comment on NOTES.md")).toHaveValue("A good start.");
  expect((await muster.api.getCard({ id: cards[0].id })).status).toBe("review");
  await expectNoViolationInEitherTheme(page);

  await dialog.getByRole("button", { name: "Review the new work" }).click();
  await approve.click();
  await expect(board.status).toHaveText("Done");
  expect(project.git("show", `muster/${id}:NOTES.md`)).toBe("Notes\nSlipped in");
});

test("a diff that is refetched in the background is not approved unseen", async ({ board, muster, page, project }) => {
  const { cards } = await board.open({ dir: project.dir, workspace: "worktree", cards: [{ ...notes, review: true }] });
  await page.getByRole("link", { name: /^Needs you/ }).click();
  const need = page.getByRole("list", { name: "Needs" });
  await expect(need.getByRole("button", { name: "Approve" })).toBeEnabled();
  await editWorktree(muster, cards[0].id, "extra.txt", "Extra\n");
  // A tab that connects again refetches all that it shows.
  await muster.stop();
  await muster.start();
  await expect(need.getByRole("alert")).toContainText(CHANGED);
  await expect(need.getByRole("button", { name: "Approve" })).toBeDisabled();
  await expectNoViolationInEitherTheme(page);

  // By now the server has shown this caller the edit, so only the commit that the drag names can refuse it.
  await page.goBack();
  await board.drag("Notes", board.heading("Done"), "Approve");
  await expect(page.locator("[data-sonner-toast]")).toContainText("changed");
  await board.card("Notes", "Needs you").getByText("Notes", { exact: true }).click();
  await board.panel.getByRole("button", { name: "Review the new work" }).click();
  await expect(page.getByRole("region", { name: "Diff" })).toContainText("Extra");
  await page.getByRole("dialog").getByRole("button", { name: "Approve" }).click();
  await expect(board.status).toHaveText("Done");
});

test("a drag to Done does not approve an edit that nobody has read", async ({ board, muster, page, project }) => {
  const { cards } = await board.open({ dir: project.dir, workspace: "worktree", cards: [{ ...notes, review: true }] });
  await expect(board.card("Notes", "Needs you")).toBeVisible();
  await editWorktree(muster, cards[0].id, "extra.txt", "Extra\n");
  await board.drag("Notes", board.heading("Done"), "Approve");
  await expect(page.locator("[data-sonner-toast]")).toContainText("changed");
  expect((await muster.api.getCard({ id: cards[0].id })).status).toBe("review");
});

test("a huge file hides no other, and is loaded on request", async ({ board, page, project }) => {
  const run = "seq -f 'big row %g' 150000 > big.txt; seq -f 'huge row %g' 500000 > huge.txt; echo Last > z.txt";
  await board.open({ dir: project.dir, workspace: "worktree", cards: [{ title: "Data", run, review: true }] });
  await page.getByRole("button", { name: "Review…" }).click();
  const diff = page.getByRole("region", { name: "Diff" });
  await expect(diff).toContainText("2 files not shown yet");
  await expect(diff.locator("code")).toHaveText(["Last"]);
  await expectNoViolationInEitherTheme(page);

  await diff.getByRole("button", { name: "Load huge.txt" }).click();
  await expect(diff.getByText("huge row 1", { exact: true })).toBeVisible();
  await expect(async () => {
    await diff.evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
    await expect(diff).toContainText("The rest is too large to show", { timeout: 1000 });
  }).toPass();
  await page.getByRole("list", { name: "Files" }).getByText("big.txt").click();
  await diff.getByRole("button", { name: "Load big.txt" }).click();
  await expect(diff.getByText("big row 1", { exact: true })).toBeVisible();
});

test("files that git ignores are named, and a check names its commit", async ({ board, muster, page, project }) => {
  project.commit({ ".gitignore": "lib/\n" });
  const run = "mkdir src/lib; echo util > src/lib/util.sh; echo Wrote a helper.";
  const { cards } = await board.open({
    dir: project.dir,
    workspace: "worktree",
    cards: [{ title: "Helper", run, check: "true", review: true }],
  });
  await board.card("Helper", "Needs you").getByText("Helper", { exact: true }).click();
  await expect(board.section("Changes")).toContainText("No file was changed.");
  await expect(board.section("Changes").getByRole("note")).toContainText("src/lib");
  const { verifications } = await muster.api.getCard({ id: cards[0].id });
  await expect(board.section("Verification")).toContainText(verifications[0].commit.slice(0, 7));
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("link", { name: /^Needs you/ }).click();
  await expect(page.getByRole("list", { name: "Needs" }).getByRole("note")).toContainText("src/lib");
});

test("marking a card done asks whether to take its work, and Merge counts truly", async ({ board, page, project }) => {
  const failing = (title: string) => ({ title, run: `echo ${title} > ${title}.txt`, check: "false", attempts: 1 });
  const { id } = await board.open({
    dir: project.dir,
    workspace: "worktree",
    cards: [failing("Taken"), failing("Left"), { title: "Read", run: "true" }],
  });
  await expect(board.cards("Needs you")).toHaveCount(2);
  await expect(board.card("Read", "Done")).toBeVisible();
  await board.drag("Taken", board.heading("Done"), "Mark done");
  const dialog = page.getByRole("dialog");
  const mark = dialog.getByRole("button", { name: "Mark done" });
  await expect(dialog.getByRole("list", { name: "Files" })).toContainText("Taken.txt");
  await expect(mark).toBeDisabled();
  await dialog.getByRole("radio", { name: "Take its work" }).check();
  await expectNoViolationInEitherTheme(page);
  await dialog.getByRole("button", { name: "Read the diff" }).click();
  await expect(page.getByRole("region", { name: "Diff" })).toContainText("Taken.txt");
  await page.keyboard.press("Escape");
  await mark.click();
  await expect(board.card("Taken", "Done")).toBeVisible();

  await board.card("Left").click();
  await board.panel.getByRole("button", { name: "Mark done" }).click();
  await dialog.getByRole("radio", { name: "Leave its work out" }).check();
  await mark.click();
  await expect(board.section("Changes")).toContainText(/its work was not merged.*branch muster/);
  await expect(board.section("Changes")).not.toContainText("Left.txt");
  await expectNoViolationInEitherTheme(page);
  expect(project.filesOn(`muster/${id}`).filter((file) => file.endsWith(".txt"))).toEqual(["Taken.txt"]);

  await page.getByRole("button", { name: "Merge…" }).click();
  await expect(dialog).toContainText("It has the changes of 1 card");
  await expect(dialog).toContainText("leaves out the changes of 1 card");
  await expectNoViolationInEitherTheme(page);
});

test("a merge is checked first, and can go unchecked only after that fails", async ({
  board,
  muster,
  page,
  project,
}) => {
  const gate = join(muster.dir, "checked");
  const check = `test -e src/legacy.ts || { ${until(gate)}; echo 'Running 2 tests'; echo 'legacy.ts is missing'; exit 1; }`;
  await board.open({ dir: project.dir, workspace: "worktree", cards: [{ ...notes, check }] });
  await expect(board.status).toHaveText("Done");
  project.git("mv", "src/legacy.ts", "src/modern.ts");
  project.commit({});
  const merges: string[] = [];
  page.on("request", (request) => request.url().endsWith("/merge") && merges.push(request.url()));

  await page.getByRole("button", { name: "Merge…" }).click();
  const dialog = page.getByRole("dialog");
  const unchecked = dialog.getByRole("button", { name: "Merge without checking" });
  await dialog.getByRole("button", { name: "Merge", exact: true }).dblclick();
  await expect(dialog.getByRole("form").getByRole("status")).toContainText("Checking");
  await expect(unchecked).toBeHidden();
  await expectNoViolationInEitherTheme(page);
  muster.release("checked");
  await expect(dialog.getByRole("alert").getByRole("log")).toContainText("Running 2 tests\nlegacy.ts is missing");
  expect(merges).toHaveLength(1);
  expect(project.filesOn("main")).not.toContain("NOTES.md");
  await expectNoViolationInEitherTheme(page);

  await unchecked.click();
  await expect(dialog).toBeHidden();
  await expect(page.getByText("Merged into main")).toBeVisible();
  expect(project.filesOn("main")).toContain("NOTES.md");
});

test("a merge whose dialog was closed still says how it ended", async ({ board, muster, page, project }) => {
  const check = `test ! -e broken || { ${until(join(muster.dir, "checked"))}; exit 1; }`;
  await board.open({ dir: project.dir, workspace: "worktree", cards: [{ ...notes, check }] });
  await expect(board.status).toHaveText("Done");
  project.commit({ broken: "" });
  await page.getByRole("button", { name: "Merge…" }).click();
  await page.getByRole("button", { name: "Merge", exact: true }).click();
  await page.getByRole("button", { name: "Close", exact: true }).click();
  muster.release("checked");
  await expect(page.locator("[data-sonner-toast]")).toContainText("The check ");
});

test("a branch that moves under the Merge dialog is looked at again, and may go to a new branch", async ({
  board,
  page,
  project,
}) => {
  const { id } = await board.open({ dir: project.dir, workspace: "worktree", cards: [notes] });
  await page.getByRole("button", { name: "Merge…" }).click();
  const dialog = page.getByRole("dialog");
  const merge = dialog.getByRole("button", { name: "Merge", exact: true });
  await expect(dialog.getByRole("region", { name: "Diff" })).toContainText("NOTES.md");
  project.git("switch", `muster/${id}`);
  project.commit({ "late.txt": "Late\n" });
  project.git("switch", "main");
  await dialog.getByRole("textbox", { name: "Branch" }).fill("release");
  await merge.click();
  await expect(dialog.getByRole("alert")).toContainText(CHANGED);
  await expect(dialog.getByRole("region", { name: "Diff" })).toContainText("late.txt");
  await expect(merge).toBeDisabled();
  await dialog.getByRole("button", { name: "Review the new work" }).click();
  await merge.click();
  await expect(dialog).toBeHidden();
  await expect(page.getByText("Merged into release")).toBeVisible();
  expect(project.filesOn("release")).toContain("late.txt");
});

test("a conflict is resolved by hand, as the screen describes", async ({ board, muster, page, project }) => {
  const { id } = await board.open({ dir: project.dir, workspace: "worktree", cards: conflictingCards(muster.dir) });
  await expect(board.card("Store", "Done")).toBeVisible();
  muster.release("merged");
  await board.card("Market", "Needs you").getByText("Market", { exact: true }).click();
  const conflict = board.section("Conflict");
  await expect(conflict).toContainText("The conflicts are marked in its worktree.");
  await expectNoViolationInEitherTheme(page);
  const readme = join(await conflict.locator("pre").innerText(), "README.md");
  expect(readFileSync(readme, "utf8")).toContain("<<<<<<<");
  writeFileSync(readme, "# Store and market\n");
  await conflict.getByRole("button", { name: "Retry" }).click();
  await expect(board.status).toHaveText("Done");
  expect(project.git("show", `muster/${id}:README.md`)).toBe("# Store and market");
});

test("a card says when it waits for another to resolve a conflict", async ({ board, model, muster, project }) => {
  const [begun, merged] = [join(muster.dir, "begun"), join(muster.dir, "merged")];
  const command = `echo >> ${begun}; ${until(merged)}; pwd > README.md`;
  model.script = inTurns({ calls: [call("shell", { command })] }, complete("Named."), () => new Promise(() => {}));
  const store = {
    title: "Store",
    run: `until [ $(cat ${begun} | wc -l) = 2 ]; do sleep 0.05; done; echo Store > README.md`,
  };
  await board.open({
    dir: project.dir,
    workspace: "worktree",
    sandbox: { write: [muster.dir] },
    cards: [store, agentCard("Market"), agentCard("Stall")],
  });
  await expect(board.card("Store", "Done")).toBeVisible();
  muster.release("merged");
  await expect(board.cards("Queued")).toContainText(["Waits its turn to resolve"]);
});
