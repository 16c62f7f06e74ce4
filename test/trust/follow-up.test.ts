import { expect, test } from "vitest";
import { complete, inTurns } from "../support/model-server";
import { BREAK_ADD, boardOnLibrary, DROP_ADD_TEST, kindsOf } from "./library";
import { boardOnRepository, shell } from "./support";

const APPROVE_ONCE = `mkdir ~/once && echo '{"summary": "Fine.", "data": {"verdict": "approve"}}' > "$MUSTER_HANDOFF"`;

/** Its agent runs the command in backticks that it was told last: in its card, or in a request for changes. */
async function obeying(cards, plan, profiles) {
  const board = await boardOnLibrary({ profiles });
  const usual = board.model.script;
  board.model.script = (request) => {
    const asked = /Run `(.*)`/.exec(request.turn > 0 ? request.last : "");
    return asked ? shell(asked[1]) : usual(request);
  };
  const swarm = await board.night(cards, plan);
  async function ask(index, command) {
    await board.api.requestChanges({ id: swarm.cards[index].id, text: `Run \`${command}\`` });
    return board.settled(swarm);
  }
  return Object.assign(board, { swarm, ask });
}

test("a done card carries on its conversation, on the branch as it now is, and its users are marked", async () => {
  const script = (request) =>
    request.card === "a"
      ? inTurns(shell("echo one > a"), complete("First."), shell("ls >> a"), complete("Second."))(request)
      : inTurns(shell("touch b"), complete("Used it."))(request);
  const board = await boardOnRepository({ script });
  const swarm = await board.finish([
    { key: "a", prompt: "a", check: "test -s a" },
    { key: "b", prompt: "b", after: "a" },
    { key: "c", run: "touch c" },
  ]);
  const [a] = swarm.cards;
  await board.api.requestChanges({ id: a.id, text: "List the files too." });
  const { status, cards, git } = await board.settled(swarm);
  expect(board.model.requests.at(-2).last).toMatch(/List the files too.*Your earlier work is merged/s);
  expect([status, cards[0].handoff.summary, cards[0].trust]).toEqual(["done", "Second.", "verified"]);
  expect(cards.map(kindsOf)).toEqual([[], ["outdated"], []]);
  expect(board.repo.git("show", `${git.branch}:a`)).toBe("one\na\nb\nc\nshared.txt");
  expect(board.repo.git("log", "--format=%s", git.branch, "--", "a")).toBe("a: a (follow-up 1)\na: a");
  expect((await board.api.getCardDiff({ id: a.id })).files).toMatchObject([{ path: "a", added: 5 }]);

  await board.api.requestChanges({ id: cards[1].id, text: "Use the new one." });
  expect((await board.settled(swarm)).cards.map(kindsOf)).toEqual([[], [], []]);
  expect(board.model.requests.at(-1).last).toMatch(/"a" has changed its result.*Second/s);
});

test("the result goes through the same checks, and marking it done keeps only the earlier work", async () => {
  const { ask, repo, api, swarm } = await obeying({ a: "touch a" });
  const { cards, git } = await ask(0, BREAK_ADD);
  expect([cards[0].status, repo.git("show", `${git.branch}:lib.js`)]).toEqual([
    "failed",
    expect.stringContaining("a + b"),
  ]);
  const { id } = cards[0];
  const { summary } = (await api.markCardDone({ id })).handoff;
  const [, branch] = /follow-up was not merged, and is on the branch (\S+)\./.exec(summary);
  expect(repo.git("show", `${branch}:lib.js`)).not.toContain("a + b");
  expect((await api.getCardDiff({ id })).files).toMatchObject([{ path: "a" }]);
  expect((await api.getReport({ id: swarm.id })).results).toMatchObject([{ change: { files: 1, removed: 0 } }]);

  const files = repo.git("rev-parse", `${git.branch}^{tree}`);
  await api.dropCard({ id });
  await api.undoDrop({ id });
  expect((await api.getSwarm({ id: swarm.id, wait: 60 })).status).toBe("done");
  expect(repo.git("rev-parse", `${git.branch}^{tree}`)).toBe(files);
});

test("a flag stays until the follow-up has undone its cause, and holds a partial merge meanwhile", async () => {
  const { ask, api, swarm } = await obeying({ cut: `touch a; ${DROP_ADD_TEST}` });
  const { id } = swarm.cards[0];
  const { commit } = await api.getCardDiff({ id });
  expect((await ask(0, "touch b")).cards.map(kindsOf)).toEqual([["tests_changed"]]);
  await expect(api.approveCard({ id, commit })).rejects.toThrow("has changed since you saw it");
  expect((await ask(0, BREAK_ADD)).cards[0].status).toBe("done");
  await api.pauseSwarm({ id: swarm.id });
  await api.requestChanges({ id: swarm.cards[0].id, text: "Run `git checkout main -- test lib.js`" });
  await expect(api.mergeSwarm({ id: swarm.id, partial: true })).rejects.toThrow("flags on 1 card");
  await api.resumeSwarm({ id: swarm.id });
  expect(await api.getSwarm({ id: swarm.id, wait: 80 })).toMatchObject({
    status: "done",
    cards: [{ flags: [], trust: "verified" }],
  });
});

test("a mended flag holds until the mend is on the branch", async () => {
  const { ask, api, swarm } = await obeying(
    { cut: `touch a; ${DROP_ADD_TEST}` },
    { review: "critic" },
    { critic: { command: APPROVE_ONCE } },
  );
  expect((await ask(0, "git checkout main -- test")).cards[0].status).toBe("review");
  await expect(api.mergeSwarm({ id: swarm.id, partial: true })).rejects.toThrow("flags on 1 card");
  const { events } = await api.listEvents({ swarm: swarm.id, type: ["card.flagged"] });
  expect(events.flatMap(({ data }) => data.flags)).toEqual(["tests_changed"]);
});

test("a credential that a follow-up removes is still in the history, and still flagged", async () => {
  const { ask } = await obeying({ a: "touch a; echo API_TOKEN=$(head -c 18 /dev/urandom | base64) > .env.local" });
  expect((await ask(0, "rm .env.local")).cards[0].flags).toMatchObject([
    { kind: "secret", text: expect.stringContaining("earlier commit") },
  ]);
});

test("a drop takes both of its commits, and undoing that brings both back", async () => {
  const board = await obeying({ a: "touch a", b: "touch b" });
  const { api, repo, swarm } = board;
  await board.ask(0, "touch a2");
  const own = () => repo.filesOn(swarm.git.branch).filter((name) => name.length < 3);
  await api.dropCard({ id: swarm.cards[0].id });
  expect(own()).toEqual(["b"]);
  await api.undoDrop({ id: swarm.cards[0].id });
  await board.settled(swarm);
  expect(own()).toEqual(["a", "a2", "b"]);
});

test("so does undoing the drop of one that was waiting to be followed up", async () => {
  const board = await obeying({ a: "touch a", b: "false" });
  const { api, repo, swarm } = board;
  const { id } = swarm.cards[0];
  await api.pauseSwarm({ id: swarm.id });
  await api.requestChanges({ id, text: "Go on." });
  await api.dropCard({ id });
  await api.undoDrop({ id });
  await api.resumeSwarm({ id: swarm.id });
  await board.settled(swarm);
  expect(repo.filesOn(swarm.git.branch)).toContain("a");
});

test("undoing a drop gives it back its conversation and only its own change, and outdates nothing", async () => {
  const board = await boardOnRepository({
    script: inTurns(
      shell("sed -i s/one/ONE/ shared.txt"),
      complete("1"),
      shell("touch a"),
      complete("2"),
      complete("3"),
    ),
  });
  const { api, repo } = board;
  const swarm = await board.finish([
    { key: "a", prompt: "a" },
    { key: "over", run: "sed -i s/ONE/Uno/ shared.txt", after: "a" },
  ]);
  const [a, over] = swarm.cards;
  const ask = ({ id }) => api.requestChanges({ id, text: "More." }).then(() => board.settled(swarm));
  for (const card of [a, over]) await ask(card);
  await api.dropCard({ id: a.id });
  await api.undoDrop({ id: a.id });
  expect((await board.settled(swarm)).cards.map(kindsOf)).toEqual([[], []]);
  await api.dropCard({ id: over.id });
  expect(repo.git("show", `${swarm.git.branch}:shared.txt`)).toBe("ONE\ntwo\nthree");
  expect((await ask(a)).cards[0].handoff.summary).toBe("3");
});

test("it is refused once the work is merged, with git or with Muster", async () => {
  const { ask, api, repo, swarm } = await obeying({ a: "touch a" });
  const { id } = swarm.cards[0];
  expect(await api.getCard({ id })).toMatchObject({ mergedInto: null, reopenable: true });
  repo.git("merge", swarm.git.branch);
  expect(await api.getCard({ id })).toMatchObject({ mergedInto: "main", reopenable: false });
  await expect(ask(0, "touch b")).rejects.toThrow("has been merged into main");
});

test("a command without a worktree runs again, with the feedback", async () => {
  const board = await boardOnRepository();
  const swarm = await board.finish([{ run: "grep -c ^Louder || true" }], { workspace: "scratch", dir: undefined });
  await board.api.requestChanges({ id: swarm.cards[0].id, text: "Louder." });
  expect((await board.settled(swarm)).cards[0]).toMatchObject({ status: "done", rounds: 1, handoff: { summary: "1" } });
});
