import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { afterStartOf, boardOnRepository, started } from "./support";

const APPROVE = `echo '{"data":{"verdict":"approve"}}' > "$MUSTER_HANDOFF"`;

/** A swarm of one card, which has written a.txt and awaits a person. */
async function inReview(more = {}, before = []) {
  const board = await boardOnRepository();
  const after = before.map(({ key }) => key);
  const swarm = await board.finish([...before, { run: "echo a > a.txt", review: true, after, ...more }]);
  const card = await board.api.getCard({ id: swarm.cards.at(-1).id });
  const approve = () => board.api.approveCard({ id: card.id }).then(() => board.rested(card));
  return Object.assign(board, { card, approve, branch: swarm.git.branch });
}

describe("a person", () => {
  test("sees their own edits in the diff of a card in review, and those are checked and merged", async () => {
    const { repo, api, card, approve, branch } = await inReview({ check: "true" });
    writeFileSync(join(card.workspace, "mine.txt"), "mine");
    expect((await api.getCardDiff({ id: card.id })).files.map(({ path }) => path)).toEqual(["a.txt", "mine.txt"]);
    expect((await approve()).verifiedBy).toEqual(["check", "review", "merged"]);
    expect(repo.filesOn(branch)).toContain("mine.txt");
  });

  test("cannot give a verdict on an edit that they have not seen", async () => {
    const { repo, api, card, approve, branch } = await inReview();
    const { id } = card;
    const { commit } = await api.getCardDiff({ id });
    writeFileSync(join(card.workspace, "a.txt"), "edited");
    await expect(approve()).rejects.toThrow("has changed since you saw it");
    await expect(api.requestChanges({ id, text: "No." })).rejects.toThrow("has changed since you saw it");
    const fresh = await api.getCardDiff({ id });
    await expect(api.approveCard({ id, commit })).rejects.toThrow("has changed since you saw it");
    await api.approveCard({ id, commit: fresh.commit });
    expect((await api.getCard({ id, wait: 60 })).verifications).toMatchObject([
      { kind: "review", commit: fresh.commit },
    ]);
    expect([fresh.patch.includes("+edited"), repo.git("rev-parse", branch)]).toEqual([true, fresh.commit]);
  });

  test("who edits a card after its approval has to review it again", async () => {
    const { repo, api, card, branch } = await inReview({ check: "true" });
    await api.pauseSwarm({ id: card.swarmId });
    await api.approveCard({ id: card.id });
    writeFileSync(join(card.workspace, "late.txt"), "");
    await api.resumeSwarm({ id: card.swarmId });
    expect(await api.getCard({ id: card.id, wait: 60 })).toMatchObject({ status: "review", verifiedBy: ["check"] });
    expect(repo.filesOn(branch)).toEqual(["shared.txt"]);
  });

  test.each([
    [true, ["a.txt", "shared.txt"], { cards: 1, notTaken: 0, empty: false }],
    [false, ["shared.txt"], { cards: 0, notTaken: 1, empty: true }],
  ])("who marks a failed card done with takeWork %s gets that, and true counts", async (takeWork, files, counts) => {
    const { repo, api, finish } = await boardOnRepository();
    const swarm = await finish([{ run: "touch a.txt", check: "false" }]);
    const { id } = swarm.cards[0];
    await api.markCardDone({ id, takeWork });
    const { status, git } = await api.getSwarm({ id: swarm.id, wait: 60 });
    const card = await api.getCard({ id });
    expect([status, repo.filesOn(git.branch), git]).toEqual(["done", files, expect.objectContaining(counts)]);
    expect(card).toMatchObject({ changed: takeWork, verifiedBy: [] });
    expect((await api.getCardDiff({ id })).files).toHaveLength(Number(takeWork));
    expect(repo.filesOn(card.branch ?? git.branch)).toContain("a.txt");
  });

  test("who deletes a card's worktree and its branch still gets the work that they approve", async () => {
    const { repo, card, approve, branch } = await inReview();
    repo.git("worktree", "remove", "--force", card.workspace);
    repo.git("branch", "-D", card.branch);
    expect([(await approve()).status, repo.filesOn(branch)]).toEqual(["done", ["a.txt", "shared.txt"]]);
  });

  test("who deletes the swarm's branch is told how to restore it, and no work is done again", async () => {
    const { repo, api, card, approve, branch } = await inReview({}, [{ key: "first", run: "touch first.txt" }]);
    repo.git("branch", "-D", branch);
    const { status, waitingOn } = await approve();
    expect(status).toBe("blocked");
    repo.git(.../`git (.*?)`/.exec(waitingOn.text)[1].split(" "));
    await api.retryCard({ id: card.id });
    expect(await api.getCard({ id: card.id, wait: 60 })).toMatchObject({ status: "done", attempts: 1 });
    expect(repo.filesOn(branch)).toEqual(["a.txt", "first.txt", "shared.txt"]);
  });

  test("who is rebasing a branch does not have it moved under them", async () => {
    const { repo, finish, api } = await boardOnRepository();
    const { id } = await finish([{ run: "touch a.txt" }]);
    repo.commit({ "later.txt": "" });
    const tip = repo.git("rev-parse", "main");
    expect(() => repo.git("rebase", "--exec", "false", "HEAD~1")).toThrow();
    await expect(api.mergeSwarm({ id })).rejects.toThrow("being rebased");
    expect(repo.git("rev-parse", "main")).toBe(tip);
  });
});

describe("nothing is taken for the card's work, or from it, by", () => {
  test.each([
    ["a reviewer that looks at an older commit", "git checkout -q HEAD~1"],
    ["a reviewer that commits", "touch notes; git add notes; git commit -qm Notes"],
    ["a reviewer that clones something", "git clone -q . copy"],
  ])("%s", async (_, command) => {
    const { repo, finish } = await boardOnRepository({ profiles: { critic: { command: `${command}; ${APPROVE}` } } });
    const { status, git } = await finish([{ run: "touch a.txt", review: "critic" }]);
    expect([status, repo.filesOn(git.branch)]).toEqual(["done", ["a.txt", "shared.txt"]]);
  });

  test("a check that commits", async () => {
    const { repo, finish } = await boardOnRepository();
    const { git } = await finish([{ run: "touch a.txt", check: "echo x >> log; git add log; git commit -qm Log" }]);
    expect(repo.filesOn(git.branch)).toEqual(["a.txt", "shared.txt"]);
  });
});

test("a phase that needs one card merges one, though two finish together", async () => {
  const { repo, finish } = await boardOnRepository();
  const rival = (key, other) => ({ key, run: `touch ${key}.txt; ${started(key)}; ${afterStartOf(other)}` });
  // Clearing these away keeps the first card from being done for a while after its merge.
  const setup = "mkdir junk; cd junk; echo '*' > .gitignore; seq 4000 | xargs mkdir";
  const { counts, git } = await finish(undefined, {
    setup,
    phases: [{ need: 1, cards: [rival("a", "b"), rival("b", "a")] }],
  });
  expect([counts.done, repo.filesOn(git.branch).length]).toEqual([1, 2]);
});

describe("a child", () => {
  test("merges into a parent that is at work and using git", async () => {
    const child = `touch child.txt; ${started("child")}; ${afterStartOf("locked")}`;
    const { repo, finish } = await boardOnRepository({ profiles: { helper: { command: child, attempts: 1 } } });
    const lock = '"$(git rev-parse --git-path index.lock)"';
    const busy = `touch ${lock}; ${started("locked")}; until muster show $id | grep -q 'deferred\\|failed'; do :; done; rm ${lock}`;
    const run = `id=$(muster add Help. --profile helper); ${afterStartOf("child")}; touch parent.txt; ${busy}`;
    const { git, counts } = await finish([{ run }]);
    expect([counts.done, repo.filesOn(git.branch)]).toEqual([2, ["child.txt", "parent.txt", "shared.txt"]]);
  });

  test("that is retried after its parent has handed off changes nothing that is under review", async () => {
    const helper = { command: "touch late.txt; [ $MUSTER_ATTEMPT = 2 ]", attempts: 1 };
    const board = await boardOnRepository({ profiles: { helper } });
    const { cards, git } = await board.finish([{ run: `muster add Help. --profile helper`, review: true }]);
    await board.api.retryCard({ id: cards[1].id });
    expect((await board.rested(cards[1])).error).toContain("has handed off");
    await board.api.approveCard({ id: cards[0].id });
    expect([(await board.rested(cards[0])).status, board.repo.filesOn(git.branch)]).toEqual(["done", ["shared.txt"]]);
  });
});
