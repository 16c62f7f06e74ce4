import { describe, expect, test } from "vitest";
import { boardOnRepository } from "./support";

/** Runs a card whose first attempt does this, and whose second only writes a file. */
async function twoAttempts(first, plan) {
  const { repo, finish } = await boardOnRepository({ files: { "shared.txt": "one\ntwo\n", ".gitignore": "logs/\n" } });
  repo.commit({ "later.txt": "" });
  repo.git("checkout", "-b", "private");
  repo.commit({ "private.txt": "mine" });
  repo.git("checkout", "main");
  const run = `if [ -e ~/began ]; then echo > second.txt; else touch ~/began; ${first}; true; fi`;
  const { cards, git } = await finish([{ run, attempts: 2 }], plan);
  const changed = repo.git("diff", "--name-only", "main", git.branch).split("\n").filter(Boolean);
  return { status: cards[0].status, changed };
}

describe("the shortest forms of what random workers have found", () => {
  test("markers are found in a tracked file that an ignore rule matches", async () => {
    const clash =
      "echo a >> shared.txt; git stash; echo b >> shared.txt; git commit -am B; git stash pop; git stash drop";
    const result = await twoAttempts(`${clash}; echo shared.txt >> .gitignore`);
    expect(result).toEqual({ status: "failed", changed: [] });
  });

  test.each([
    "git checkout private; git reset --soft HEAD^",
    "git rebase private; git reset HEAD^",
    "git rebase private; git checkout HEAD^",
    "git checkout private; echo > a.txt; git add .; git commit -m A; git checkout -",
  ])("the user's branch is not taken in after `%s`", async (first) => {
    expect(await twoAttempts(first)).toEqual({ status: "done", changed: ["second.txt"] });
  });

  test("a worker that looks at the user's branch and resets back is not failed", async () => {
    const result = await twoAttempts("git reset --hard private; git reset --hard ORIG_HEAD; echo > first.txt");
    expect(result).toEqual({ status: "done", changed: ["first.txt"] });
  });

  test("a worktree with an edit to a hidden file is put back on its branch", async () => {
    const first =
      "git checkout HEAD^; echo a >> shared.txt; git commit -am A; git update-index --skip-worktree shared.txt";
    const result = await twoAttempts(`${first}; echo b >> shared.txt`);
    expect(result).toEqual({ status: "done", changed: ["second.txt"] });
  });

  test("a file that is ignored on a detour, and not on the card's branch, is not deleted", async () => {
    const result = await twoAttempts(": > .gitignore; git commit -am A; git checkout HEAD^; mkdir logs; echo > logs/a");
    expect(result).toEqual({ status: "done", changed: [".gitignore", "logs/a", "second.txt"] });
  });

  test("a setup's edit that a worker committed is not made twice, and so is not merged", async () => {
    const result = await twoAttempts("git commit -am A; git checkout HEAD^", { setup: "echo three >> shared.txt" });
    expect(result).toEqual({ status: "done", changed: ["second.txt"] });
  });
});
