import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type GitHub, OWNER, REPO, startGitHub, tokenOf } from "../test/support/github";
import { repositoryIn } from "../test/support/repository";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { test as base, expect } from "./support/test";

const coder = { command: "echo more >> work.txt; echo Wrote it." };

const test = base.extend<{ github: GitHub; project: ReturnType<typeof repositoryIn> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern
  github: async ({}, use) => {
    const github = await startGitHub();
    await use(github);
    await github.stop();
  },
  config: ({ github }, use) => use(JSON.stringify({ ...github.config, profiles: { coder } })),
  variables: { GH_TOKEN: tokenOf(OWNER) },
  project: ({ muster, github }, use) => {
    const project = repositoryIn(muster.dir);
    github.origin.adopt(project.dir);
    return use(project);
  },
});

test("issues become a swarm, and its pull request is followed until it is merged", async ({
  page,
  board,
  muster,
  github,
  project,
}) => {
  test.slow();
  await github.openIssue({ title: "Count quantities in the total", labels: ["go"] });
  await github.openIssue({ title: "Round totals to cents", labels: ["go"] });
  await github.openIssue({ title: "Some day" });
  github.block(2, 1);
  // Only an agent gets a worktree unasked, but protecting a file asks for one.
  project.commit({ "muster.yaml": "protect: [.github]" });
  const { digest } = await muster.api.getProject({ dir: project.dir });
  await muster.api.trustProject({ dir: project.dir, digest: String(digest) });

  await board.visit("/");
  await page.getByRole("button", { name: "New swarm" }).first().click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("tab", { name: "Import" }).click();
  await dialog.getByLabel("GitHub repository").fill("olivia/nothing");
  await dialog.getByRole("button", { name: "Read its issues" }).click();
  await expect(dialog.getByRole("alert")).toContainText("has no repository olivia/nothing");
  await dialog.getByLabel("GitHub repository").fill(`${github.url}/${REPO}`);
  await dialog.getByLabel("Labels").fill("go");
  await page.keyboard.press("Enter");
  await expect(dialog.getByText("Read as GitHub issues: 2 cards")).toBeVisible();
  const preview = dialog.getByRole("region", { name: "Preview" });
  await preview.getByLabel("Profile").selectOption("coder");
  await dialog.getByRole("combobox", { name: "Works in" }).selectOption("Another directory…");
  await dialog.getByRole("textbox", { name: "Directory" }).fill(project.dir);
  await dialog.getByRole("button", { name: "Save as draft" }).click();
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(board.status).toHaveText("Done");

  await board.card("Round totals to cents").click();
  const issue = board.panel.getByRole("link", { name: /issues\/2/ });
  await expect(issue).toHaveAttribute("href", `${github.url}/${REPO}/issues/2`);
  await expect(issue).toHaveAttribute("rel", "noreferrer");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Review it all" }).click();
  const ending = page.getByRole("region", { name: "Merge" });
  await expect(ending.getByRole("button", { name: "Pull request…" })).toBeVisible();
  await page.keyboard.press("1");
  await expect(ending).toBeHidden();
  await page.getByRole("button", { name: "Pull request…" }).click();
  await dialog.getByLabel("As a draft").check();
  await dialog.getByRole("button", { name: "Push and open" }).click();
  const summary = page.getByRole("button", { name: /^Pull request #4/ });
  await expect(summary).toContainText("Draft");
  await summary.click();
  await expect(dialog).toContainText("Closes #1 and #2.");
  await dialog.getByRole("button", { name: "Mark it ready for review" }).click();
  await expect(summary).toContainText("Open");
  await page.keyboard.press("Escape");

  await github.review(4, "APPROVE");
  for (const round of [1, 2, 3]) {
    await github.failCheck(4, "test", "It broke.");
    await expect(summary).toContainText(`Round ${round} of 3`);
    await expect.poll(() => github.comments(4)).toHaveLength(round);
  }
  await github.check(4, "lint", "success");
  await github.failCheck(4, "test", "It broke.");
  await expect(summary).toContainText(/Held.*1 of 2 checks failed.*Approved/);
  await expect(board.status).toHaveText("Needs you");
  expect((await muster.api.listSwarms({ status: ["needs_you"] })).swarms).toHaveLength(1);
  await summary.click();
  await expect(dialog.getByRole("list", { name: "Checks" }).getByRole("listitem")).toHaveText([
    "testFailed",
    "lintPassed",
  ]);
  await expect(dialog).toBeFocused();
  await expectNoViolationInEitherTheme(page);
  await page.keyboard.press("Escape");

  const swarmPage = page.url();
  await board.visit("/needs");
  await expect(page.getByText(/It has had 3 rounds of fixes.*as many more\.$/)).toBeVisible();
  await github.check(4, "test");
  await page.getByRole("button", { name: "Let it go on" }).click();
  await expect(page.getByRole("button", { name: "Let it go on" })).toBeHidden();

  await board.visit(swarmPage);
  await expect(board.status).toHaveText("Done");
  project.commit({ "news.txt": "news\n" });
  await board.chooseAction("Update the branch…");
  await dialog.getByRole("button", { name: "Update", exact: true }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole("button", { name: "Update", exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Update", exact: true }).click();
  await expect(page.getByRole("button", { name: "Update", exact: true })).toBeHidden();
  expect(github.origin.filesOn((await github.pull(4)).head.ref)).toContain("news.txt");

  await github.merge(4);
  await expect(summary).toContainText("Merged");
  await board.visit(`${swarmPage.replace(/&view=\w+/, "")}&view=activity`);
  await expect(page.getByRole("listitem").filter({ hasText: /pull request #4/ })).toContainText([
    "had pull request #4 merged · GitHub",
    "was pushed to",
    "was pushed to",
    "held for a person",
    "began round 3 of 3",
    "began round 2 of 3",
    "began round 1 of 3",
    "was pushed to",
  ]);
  await expect(page.getByText(/began round/)).toHaveCount(3);
});

test("a push shows the address that the remote printed, and a saved plan its source", async ({
  page,
  board,
  muster,
  github,
  project,
}) => {
  const address = "https://forge.example/shop/merge_requests/new";
  writeFileSync(join(github.origin.dir, "hooks/post-receive"), `#!/bin/sh\necho "Visit ${address}"\n`, { mode: 0o755 });
  await board.open({ dir: project.dir, workspace: "worktree", profile: "coder", cards: [{ title: "Write" }] });
  await page.getByRole("button", { name: "Merge…" }).click();
  const form = page.getByRole("form", { name: "Merge" });
  await form.getByLabel("How to take the work").selectOption("push");
  await form.getByRole("button", { name: "Push" }).click();
  await expect(form.getByRole("link")).toHaveAttribute("href", address);

  await muster.api.savePlan({ name: "intake", plan: { source: { github: REPO, label: "go" }, profile: "coder" } });
  await board.visit("/settings/plans");
  await expect(page.getByText("Each start takes the new issues of olivia/shop labelled go")).toBeVisible();
  await page.getByRole("button", { name: "Start…" }).click();
  await page.getByRole("combobox", { name: "Works in" }).selectOption(project.dir);
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(
    "No issues of olivia/shop labelled go are new.",
  );
});
