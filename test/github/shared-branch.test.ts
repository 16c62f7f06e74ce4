import { expect, test } from "vitest";
import { ADD_A_SECRET, coding, withPullRequest } from "./support";

const CARDS = [coding("a", "echo a > a"), coding("b", "echo b > b"), coding("c", "echo c > c")];

async function shared() {
  const board = await withPullRequest(CARDS, { plan: { workers: 1 } });
  const { api, github, swarm, branch, repo } = board;
  return Object.assign(board, {
    drop: (key) => api.dropCard({ id: board.idOf(key) }),
    theirs: (files) => github.push(board.number, files),
    again: () => board.settled(swarm).then(() => board.open(swarm)),
    tip: () => github.origin.heads().get(branch),
    has: (commit) => github.origin.git("rev-list", branch).includes(commit),
    update(files) {
      repo.commit(files);
      return api.updateSwarm({ id: swarm.id });
    },
  });
}

test("a drop replaces Muster's own commits, and keeps those that someone adds afterwards", async () => {
  const { drop, theirs, again, pushed, has, tip } = await shared();
  const first = tip();
  await drop("a");
  await again();
  expect([pushed(), has(first)]).toEqual([["b", "c", "shared.txt"], false]);

  await drop("b");
  const commit = await theirs({ theirs: "1\n" });
  await again();
  expect([pushed(), has(commit)]).toEqual([["c", "shared.txt", "theirs"], true]);
});

test("a drop keeps someone's commit that was brought in before it, and one that was not", async () => {
  const { drop, theirs, again, pushed, has } = await shared();
  const first = await theirs({ first: "1\n" });
  await again();
  await drop("a");
  await again();
  expect([pushed(), has(first)]).toEqual([["b", "c", "first", "shared.txt"], true]);

  const second = await theirs({ second: "2\n" });
  await drop("b");
  await again();
  expect([pushed(), has(second)]).toEqual([["c", "first", "second", "shared.txt"], true]);
});

test.each(["before", "after"])("a commit on dropped work, seen %s the drop, stops the push", async (when) => {
  const { api, idOf, github, branch, drop, theirs, again, tip, has } = await shared();
  const commit = await theirs({ a: "a\nmore\n" });
  if (when === "before") await again();
  const before = tip();
  await drop("a");
  await expect(again()).rejects.toThrow(/rest on work that was dropped.*nothing was pushed/);
  expect(tip()).toBe(before);

  await api.undoDrop({ id: idOf("a") });
  await again();
  expect([has(commit), github.origin.read(branch, "a")]).toEqual([true, "a\nmore"]);
});

test("someone's commit does not bring back what a card did before it was dropped and done anew", async () => {
  const board = await withPullRequest([coding("a", "mkdir ~/once && touch old || touch new")]);
  const { api, github, swarm, number, idOf, pushed } = board;
  await github.push(number, { theirs: "1\n" });
  await api.dropCard({ id: idOf("a") });
  await api.retryCard({ id: idOf("a") });
  await board.settled(swarm);
  await board.open(swarm);
  expect(pushed()).toEqual(["new", "shared.txt", "theirs"]);
});

test("an update keeps someone's commits, whichever came first", async () => {
  const { update, theirs, again, pushed, has } = await shared();
  const first = await theirs({ first: "1\n" });
  await update({ base1: "1\n" });
  await again();
  await update({ base2: "2\n" });
  const second = await theirs({ second: "2\n" });
  await again();
  expect(pushed()).toEqual(["a", "b", "base1", "base2", "c", "first", "second", "shared.txt"]);
  expect([has(first), has(second)]).toEqual([true, true]);
});

test("a commit that conflicts with the swarm's newer work gets a card, and stays until that is done", async () => {
  const { api, idOf, drop, theirs, again, tip } = await shared();
  await drop("c");
  await again();
  const commit = await theirs({ a: "theirs\n" });
  await api.requestChanges({ id: idOf("a"), text: "[[echo ours > a]]" });
  await expect(again()).rejects.toThrow('The card "update" is to merge the two');
  await expect(again()).rejects.toThrow('The card "update" is bringing in an earlier update');
  expect(tip()).toBe(commit);
});

test("a commit that arrives during the push is not overwritten", async () => {
  const { github, repo, branch, drop, again, tip, pushed } = await shared();
  const own = tip();
  const commit = github.origin.push("wendy", branch, { theirs: "1\n" });
  github.origin.git("update-ref", `refs/heads/${branch}`, own);
  const late = `env -i PATH="$PATH" git -C "${github.origin.dir}" update-ref refs/heads/${branch} ${commit}`;
  repo.write(".git/hooks/pre-push", `#!/bin/sh\nrm "$0"\n${late}\n`, 0o755);
  await drop("a");
  await expect(again()).rejects.toThrow("git push failed");
  expect(tip()).toBe(commit);
  await again();
  expect(pushed()).toEqual(["b", "c", "shared.txt", "theirs"]);
});

test("a dropped credential does not get out in the history of a merge with someone's commit", async () => {
  const { api, github, branch, idOf, drop, theirs, again, pushed } = await shared();
  await theirs({ theirs: "1\n" });
  await drop("a");
  await api.requestChanges({ id: idOf("c"), text: `[[${ADD_A_SECRET}]]` });
  await expect(again()).rejects.toThrow("looks like a credential");
  await drop("c");
  await again();
  expect(pushed()).toEqual(["b", "shared.txt", "theirs"]);
  expect(github.origin.git("log", "-p", branch)).not.toContain("ghp_");
});

test("a later commit of someone's does not hide that a drop took out an earlier one", async () => {
  const { api, idOf, github, branch, drop, theirs, again, pushed } = await shared();
  await theirs({ a: "a\nmore\n", first: "1\n" });
  await again();
  await theirs({ second: "2\n" });
  await again();
  await drop("a");
  await expect(again()).rejects.toThrow("rest on work that was dropped in a");
  await api.undoDrop({ id: idOf("a") });
  await again();
  expect(pushed()).toEqual(["a", "b", "c", "first", "second", "shared.txt"]);
  expect(github.origin.read(branch, "a")).toBe("a\nmore");
});
