import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { call, complete } from "../support/model-server";
import { boardOnRepository, keepBothSides, shell } from "./support";

/** Its agent changes the first line, and answers an update with the next of these commands. */
async function behindMain(changes, { mends = [], check } = {}) {
  const script = ({ card, body }) => {
    if (body.messages.at(-1).role === "tool") return complete("Did it.");
    return shell(card === "a" ? "sed -i s/one/ONE/ shared.txt" : mends.shift());
  };
  const board = await boardOnRepository({ script, files: { "shared.txt": "one\n", "test/old.js": "assert(1);\n" } });
  const swarm = await board.finish([{ key: "a", prompt: "a", check }]);
  board.repo.commit(changes, "Meanwhile");
  const hasMain = () => board.repo.git("rev-list", "--count", `${swarm.git.branch}..main`) === "0";
  const changed = async () => (await board.api.getSwarmDiff({ id: swarm.id })).files.map(({ path }) => path);
  return Object.assign(board, { swarm, hasMain, changed });
}

test("new commits that go with the swarm's work are brought in with no card, and are no part of its diff", async () => {
  const { api, swarm, hasMain, changed } = await behindMain({ theirs: "" }, { check: "grep -q ONE shared.txt" });
  expect(await api.updateSwarm({ id: swarm.id })).toMatchObject({ from: "main", commits: 1, cardId: null });
  expect([hasMain(), await changed()]).toEqual([true, ["shared.txt"]]);
  expect((await api.updateSwarm({ id: swarm.id })).commits).toBe(0);
  await api.mergeSwarm({ id: swarm.id });
  expect(await changed()).toEqual(["shared.txt"]);
});

test("a refused merge offers it, and a conflict becomes a card whose change is only the resolution", async () => {
  const mends = ["git merge --abort", keepBothSides("shared.txt")];
  const board = await behindMain({ "shared.txt": "uno\n", "test/old.js": "assert(2);\n" }, { mends });
  const { api, repo, swarm } = board;
  await expect(api.mergeSwarm({ id: swarm.id })).rejects.toThrow(
    new RegExp(`conflicts with main.*muster update ${swarm.id}`, "s"),
  );
  const { cardId } = await api.updateSwarm({ id: swarm.id });
  const { status, cards } = await board.settled(swarm);
  expect([status, cards[1]]).toMatchObject(["done", { id: cardId, profile: "agent", attempts: 2, flags: [] }]);
  expect((await api.getCardDiff({ id: cardId })).files).toMatchObject([{ path: "shared.txt" }]);
  await api.mergeSwarm({ id: swarm.id });
  expect(["shared.txt", "test/old.js"].map((name) => repo.git("show", `main:${name}`))).toEqual([
    "ONE\nuno",
    "assert(2);",
  ]);
});

test("a failed check becomes a card, and the branch stays as it is until that passes", async () => {
  const board = await behindMain(
    { rule: "" },
    { check: "test ! -e rule -o -e mended", mends: ["true", "true", "true", "touch mended"] },
  );
  const { api, swarm, hasMain } = board;
  const { cardId } = await api.updateSwarm({ id: swarm.id });
  expect([(await board.settled(swarm)).status, hasMain()]).toEqual(["failed", false]);
  await expect(api.updateSwarm({ id: swarm.id })).rejects.toThrow("is bringing in an earlier update");
  await api.retryCard({ id: cardId });
  expect([(await board.settled(swarm)).status, hasMain()]).toEqual(["done", true]);
});

test("with no agent, the conflict waits for a person in the card's worktree", async () => {
  const board = await boardOnRepository();
  const swarm = await board.finish([{ run: "sed -i s/one/ONE/ shared.txt" }], { profile: undefined });
  board.repo.commit({ "shared.txt": "uno\n" });
  await expect(board.api.mergeSwarm({ id: swarm.id })).rejects.toMatchObject({
    facts: { from: "main", reason: "It conflicts with main in shared.txt. Nothing was changed.", output: null },
  });
  const { cardId: id } = await board.api.updateSwarm({ id: swarm.id });
  const card = await board.rested({ id });
  expect(card.error).toContain("conflict in shared.txt");
  writeFileSync(join(card.workspace, "shared.txt"), "UNO\n");
  await board.api.retryCard({ id });
  await board.settled(swarm);
  expect(await board.api.getCard({ id })).toMatchObject({ status: "done", mergedInto: null, reopenable: false });
  await board.api.mergeSwarm({ id: swarm.id });
  expect(board.repo.git("show", "main:shared.txt")).toBe("UNO");
});

test("a drop after an update keeps the base's commits", async () => {
  const { api, repo, swarm, hasMain } = await behindMain({ theirs: "" });
  await api.updateSwarm({ id: swarm.id });
  await api.dropCard({ id: swarm.cards[0].id });
  expect([hasMain(), repo.git("diff", "main", swarm.git.branch)]).toEqual([true, ""]);
});

describe("the commits that a card brought in stay the user's", () => {
  async function mended() {
    const mends = [keepBothSides("shared.txt")];
    const board = await behindMain({ "shared.txt": "uno\n", mine: "" }, { mends });
    await board.api.updateSwarm({ id: board.swarm.id });
    const { cards } = await board.settled(board.swarm);
    return Object.assign(board, { a: cards[0].id, update: cards[1].id });
  }

  test("when it is dropped from under a later update", async () => {
    const { api, repo, swarm, a } = await mended();
    repo.commit({ later: "" });
    await api.updateSwarm({ id: swarm.id });
    await api.dropCard({ id: a });
    expect(repo.git("diff", "main", swarm.git.branch)).toBe("");
  });

  test("when it is dropped while a later one is unfinished", async () => {
    const board = await mended();
    const { api, repo, swarm, a, update } = board;
    repo.commit({ "shared.txt": "eins\n" });
    board.model.script = () => ({ calls: [call("ask", { question: "Which?" })] });
    const { cardId } = await api.updateSwarm({ id: swarm.id });
    expect((await api.previewDrop({ id: a })).cards.map(({ id }) => id)).toEqual([a, update, cardId]);
  });

  test("when the card that it mended is reverted", async () => {
    const board = await mended();
    const { api, swarm, a, update } = board;
    await api.mergeSwarm({ id: swarm.id });
    await expect(api.revertCard({ id: update })).rejects.toThrow("brought in commits of main");
    const reverting = await api.revertCard({ id: a });
    const { title, cards } = await board.settled(reverting);
    expect([title, cards[0].error]).toEqual(["Revert a", expect.stringContaining("mark-done CARD --take-work")]);
    const [{ id }] = cards;
    writeFileSync(join(board.home.scratch(id), "shared.txt"), "uno\n");
    await api.markCardDone({ id, takeWork: true });
    await board.settled(reverting);
    expect(board.repo.git("diff", "--name-status", "main", `muster/${reverting.id}`)).toBe("M\tshared.txt");
  });
});

test("after a partial merge, the diff and the count have only what is left", async () => {
  const board = await boardOnRepository();
  const swarm = await board.finish([{ run: "touch a" }, { run: "test -e ~/go && touch b" }]);
  await board.api.mergeSwarm({ id: swarm.id, partial: true });
  writeFileSync(join(board.dir, "go"), "");
  await board.api.retrySwarm({ id: swarm.id });
  expect((await board.settled(swarm)).git).toMatchObject({ cards: 2, unmerged: 1, merged: null });
  expect((await board.api.getSwarmDiff({ id: swarm.id })).files).toMatchObject([{ path: "b" }]);
});
