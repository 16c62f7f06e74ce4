import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryIn } from "../support/repository";
import { boardOnRepository } from "../trust/support";
import { listing } from "./support";

/** A bare command works straight in the directory, so the first card of a chain protects a file to get a worktree. */
async function looseCards() {
  const board = await boardOnRepository();
  await board.api.changeBoard({ name: "default", dir: board.repo.dir });
  const add = (card) => board.api.createCard({ card, wait: 60 });
  return Object.assign(board, { add, first: (run, more) => add({ run, protect: "shared.txt", ...more }) });
}

test("a loose card starts from the work that it comes after, and merging it brings all", async () => {
  const { add, first, api, repo } = await looseCards();
  const [a, b] = [await first("echo a > a"), await first("echo b > b")];
  repo.commit({ mine: "" });
  const c = await add({ run: "cat a b mine > c", after: [a.id, b.id] });
  const d = await add({ run: "cp c d", after: [c.id] });
  expect((await api.getCardDiff({ id: c.id })).files.map(({ path }) => path)).toEqual(["c"]);
  expect(repo.git("status", "--porcelain")).toBe("");
  await api.mergeSwarm({ id: d.swarmId });
  expect([repo.filesOn("main"), repo.git("show", "main:d")]).toEqual([
    ["a", "b", "c", "d", "mine", "shared.txt"],
    "a\nb",
  ]);
  expect((await api.getSwarm({ id: a.swarmId })).git.merged.into).toBe("main");
});

test("the earlier card's flags, checks and drop hold the later one's merge", async () => {
  const { add, first, api } = await looseCards();
  const a = await first(`echo "ghp_${"a1B2".repeat(9)}" > key; touch a`, { check: "test -e a" });
  const b = await add({ run: "rm a", after: [a.id] });
  const merge = () => api.mergeSwarm({ id: b.swarmId });
  await expect(merge()).rejects.toThrow("because of the flags");
  await api.approveCard({ id: a.id });
  await expect(merge()).rejects.toThrow("fails on what main would become");
  await api.dropCard({ id: a.id });
  await expect(merge()).rejects.toThrow("has been dropped");
  await api.editCard({ id: a.id, run: "touch a clean" });
  await api.retryCard({ id: a.id });
  expect((await api.getCard({ id: a.id, wait: 60 })).status).toBe("done");
  await expect(merge()).rejects.toThrow("has been dropped or replaced");
});

test("a later card's merge waits for a follow-up of the earlier one to be brought in", async () => {
  const { add, first, api, repo } = await looseCards();
  const a = await first("echo x >> a");
  const b = await add({ run: "touch b", after: [a.id] });
  await api.requestChanges({ id: a.id, text: "More." });
  await api.getCard({ id: a.id, wait: 60 });
  await expect(api.mergeSwarm({ id: b.swarmId })).rejects.toThrow(`--from muster/${a.swarmId}`);
  await api.updateSwarm({ id: b.swarmId, from: `muster/${a.swarmId}` });
  await api.mergeSwarm({ id: b.swarmId });
  expect(repo.git("show", "main:a")).toBe("x\nx");
});

test("work on another base is not brought along unasked", async () => {
  const { add, first, repo } = await looseCards();
  repo.git("switch", "-c", "wip");
  repo.commit({ private: "" });
  const a = await first("touch a");
  repo.git("switch", "main");
  expect((await add({ run: "true", after: [a.id] })).waitingOn.text).toContain("commits of wip that main lacks");
});

test("earlier cards that conflict are put to a person", async () => {
  const { add, first } = await looseCards();
  const after = [(await first("echo 1 > same")).id, (await first("echo 2 > same")).id];
  expect(await add({ run: "true", after })).toMatchObject({
    status: "blocked",
    waitingOn: { text: expect.stringContaining("conflicts in same") },
  });
});

test("in another repository it is given the diff, and can read the branch from its sandbox", async () => {
  const { add, first, api, dir } = await looseCards();
  mkdirSync(join(dir, "second"));
  await api.createBoard({ name: "second", dir: repositoryIn(join(dir, "second")).dir });
  const a = await first("echo hello > api");
  const read = `node -e 'const { git, summary } = require(process.env.MUSTER_BRIEFING).inputs[1]; console.log(summary.includes("+hello"), String(child_process.execFileSync("git", ["-C", git.repository, "show", git.branch + ":api"])))'`;
  const b = await add({ board: "second", run: `test ! -e api && ${read}`, after: [a.id], sandbox: true });
  expect([b.error, b.handoff?.summary]).toEqual([null, "true hello"]);
});

test("a loose card takes its items from a card that it names by id", async () => {
  const { add } = await looseCards();
  const { id } = await add(listing({ files: ["x", "y"] }));
  const { handoff } = await add({ each: `${id}.files`, run: "echo $MUSTER_ITEM" });
  expect(handoff.data.results.map(({ summary }) => summary)).toEqual(["x", "y"]);
});

test("a chained card names the work that it brings, and can be merged though it changed nothing", async () => {
  const { add, first, api, repo } = await looseCards();
  const a = await first("echo a > a");
  const b = await add({ run: "cat a", after: [a.id] });
  const gitOf = async () => (await api.getSwarm({ id: b.swarmId, wait: 60 })).git;
  expect(await gitOf()).toMatchObject({ cards: 0, empty: false, builtOn: [{ id: a.id, merged: false }] });
  await api.mergeSwarm({ id: b.swarmId });
  expect([repo.filesOn("main"), await gitOf()]).toMatchObject([["a", "shared.txt"], { builtOn: [{ merged: true }] }]);
});
