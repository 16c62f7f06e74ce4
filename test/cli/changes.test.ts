import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryIn } from "../support/repository";
import { serve } from "../support/server";
import { say, sayJson } from "./say";

test("a worktree swarm is run, read, sent back, approved, pushed and merged", async () => {
  const { user } = await serve();
  const repo = repositoryIn(user.root);
  const cards = [
    { key: "a", run: "git mv shared.txt moved.txt; echo Moved." },
    { key: "b", title: "B", run: "grep -c Louder > b.txt; echo Wrote.", check: "test -s b.txt", review: true },
  ];
  const stopped = await user.run({ dir: repo.dir, workspace: "worktree", cards }).ended;
  const id = /muster merge (\w+) --partial/.exec(stopped.stderr)[1];
  expect(stopped).toMatchObject({ code: 3, stdout: expect.stringContaining("[awaits review] Wrote.") });
  expect(stopped.stderr).toMatch(/checking +b\n.*in review +b\n.*muster approve \w+ .*muster request-changes/s);
  expect((await say(user, "approve", id)).stderr).toContain("To approve b,");
  expect((await say(user, "merge", id)).stderr).toMatch(new RegExp(`is not done.*muster merge ${id} --partial`));

  expect((await say(user, "diff", "b")).stdout).toMatch(/^diff --git a\/b.txt.*\n\+0\n$/s);
  await say(user, "request-changes", "b", "Louder.");
  expect((await say(user, "wait", "b")).stdout).toBe("b awaits review. Its worker says: Wrote.\n");
  expect((await say(user, "approve", "b")).stdout).toContain("Approved b.");
  const ended = await say(user, "watch", id);
  expect(ended.stdout).toMatch(/b +\[passed check and review\] Wrote\..*2 done \(1 verified\)/s);
  expect(ended.stderr).toMatch(new RegExp(`on the branch muster/${id}.*muster merge ${id}\n$`, "s"));
  expect((await say(user, "show", "b")).stdout).toMatch(/✗ Review \(owner\) at \w{7}: Louder\.\n +✓ Check/);
  expect((await say(user, "diff", id, "--stat")).stdout).toMatch(
    /^b.txt +\+1 -0\nshared.txt → moved.txt +\+0 -0\n2 files changed, \+1 -0\n$/,
  );

  repo.git("init", "--bare", join(user.root, "remote.git"));
  repo.git("remote", "add", "origin", join(user.root, "remote.git"));
  expect((await say(user, "merge", id, "--push")).stdout).toBe(`Pushed muster/${id} to origin.\n`);
  repo.git("branch", "next");
  expect((await say(user, "merge", id, "--into", "next")).stdout).toBe(`Merged muster/${id} into next.\n`);
  expect([repo.git("show", "next:b.txt"), repo.filesOn("main")]).toEqual(["1", ["shared.txt"]]);
});

test("a conflict is shown with its file and its command, in place of the worker's claim", async () => {
  const { user } = await serve();
  const repo = repositoryIn(user.root);
  const meet = (own, other) =>
    `touch ~/${own}; until [ -e ~/${other} ]; do sleep 0.05; done; echo ${own} | tee new.txt`;
  const cards = [{ run: meet("a", "b") }, { run: meet("b", "a") }];
  const { stdout, stderr } = await user.run({ dir: repo.dir, workspace: "worktree", cards }).ended;
  expect(stdout).toMatch(/\? .*conflicts .* in new\.txt/);
  expect(stderr).toMatch(/new\.txt.*\n {2}muster retry \w+\n/);
});

test("add takes a check, a review and files to own", async () => {
  const { user } = await serve();
  const terms = ["--check", "true", "--owns", "src", "--owns", "docs", "--review"];
  expect(await sayJson(user, "add", "--run", "echo Hi.", ...terms, "--wait")).toMatchObject({
    status: "review",
    verifiedBy: ["check"],
    owns: ["src", "docs"],
  });
  expect((await say(user, "add", "--run", "true", "--review", "nobody")).stderr).toContain('"nobody"');
});

test("a worktree swarm that changed nothing offers no merge", async () => {
  const { user } = await serve();
  const plan = { dir: repositoryIn(user.root).dir, workspace: "worktree", cards: [{ key: "a", run: "echo Read." }] };
  expect((await user.run(plan).ended).stderr).toMatch(/It changed no file, so there is nothing to merge\.\n$/);
  expect(await say(user, "wait", "a")).toMatchObject({ stdout: "Read.\n", stderr: "" });
});
