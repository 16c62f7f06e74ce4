import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { complete, inTurns } from "../support/model-server";
import { ReleasedSwarm } from "./released-swarm";
import { boardOnRepository, shell } from "./support";

const OWN_COMMITS = "for n in 1 2; do echo $n > b$n.txt; git add b$n.txt; git commit -qm Step; done; echo b > b.txt";
const CLASH = "echo b >> shared.txt";
const RESOLVE = "printf 'one\\na\\nb\\n' > shared.txt";
const BLOCKED = {
  status: "blocked",
  step: "merge",
  conflict: "blocked",
  blocked_on: "conflict",
  detail: "Resolve it.",
};

/**
 * Starts today's server on a swarm that release 0.1.0 left. The cards z and a are merged, b has done the `work` on the
 * commit before theirs and is as `leave` leaves it, and c waits for b.
 */
async function upgrade({ work = "true", card, script, attempts }, leave) {
  const board = await boardOnRepository({ script, files: { "shared.txt": "one\n", ".gitignore": ".env\n" } });
  const { repo } = board;
  for (const name of [".env", "local.cfg"]) repo.write(name, "SECRET");
  const check = "test -e .env -a -e installed";
  const cards = [
    ...["z", "a"].map((key) => ({ key, run: "false", check })),
    { key: "b", title: "B", check, attempts, ...(card ?? { run: `touch ~/worked; ${OWN_COMMITS}; ${work}` }) },
    { key: "c", title: "C", run: "cp b.txt c.txt", after: "b", check },
  ];
  const plan = { phases: [{ approve: true, cards }], copy: [".env", "local.cfg"], setup: "echo ok > installed" };
  const swarm = await board.begin(undefined, plan);
  await board.server.close();

  const old = new ReleasedSwarm(board, swarm);
  for (const key of ["z", "a", "b"]) old.cut(key);
  old.shell("z", "echo z > z.txt");
  old.shell("a", "echo a > a.txt; echo a >> shared.txt");
  old.shell("b", `${OWN_COMMITS}; ${work}`);
  for (const key of ["z", "a"]) old.finish(key);
  leave(old);
  old.close();
  const before = repo.git("rev-parse", old.branch);
  await board.boot();

  async function expectDone({ shared = "one\na", commits = ["c: C", "b: B"], worked = false } = {}) {
    const { cards } = await board.settled(swarm);
    expect(cards.map(({ status, attempts }) => [status, attempts])).toEqual(Array(4).fill(["done", 1]));
    expect({
      commits: repo.git("log", "--format=%s", `${before}..${old.branch}`).split("\n"),
      files: repo.filesOn(old.branch),
      shared: repo.git("show", `${old.branch}:shared.txt`),
      worked: existsSync(join(board.dir, "worked")),
      worktrees: repo.worktrees(),
    }).toEqual({
      files: [".gitignore", "a.txt", "b.txt", "b1.txt", "b2.txt", "c.txt", "shared.txt", "z.txt"],
      ...{ commits, shared, worked, worktrees: 1 },
    });
    await board.api.mergeSwarm({ id: swarm.id });
    expect(repo.filesOn("main")).toEqual(repo.filesOn(old.branch));
  }
  return { board, swarm, api: board.api, id: old.idOf("b"), expectDone };
}

describe("a swarm that release 0.1.0 left is finished, with a card", () => {
  test("at work, whose worker has committed the copied files", async () => {
    const work = "git add -f .env local.cfg; git commit -qm Careless; true";
    const { expectDone } = await upgrade({ work, attempts: 2 }, (old) =>
      old.leave("b", { status: "running" }, [["working"]]),
    );
    await expectDone({ worked: true });
  });

  test("in its check", async () => {
    const { expectDone } = await upgrade({}, (old) => {
      old.handOff("b");
      old.lend("b");
      old.leave("b", { status: "running", step: "check" }, [["checking"]]);
    });
    await expectDone();
  });

  test("in review, whose diff has all its worker's commits", async () => {
    const { api, id, expectDone } = await upgrade({ card: { run: "false", review: true } }, (old) => {
      old.handOff("b");
      old.leave("b", { status: "review", step: "review" }, [["checking", "handed_off"]]);
    });
    const { files, commit } = await api.getCardDiff({ id });
    expect(files.map(({ path }) => path)).toEqual(["b.txt", "b1.txt", "b2.txt"]);
    await api.approveCard({ id, commit });
    await expectDone();
  });

  test("in the check of its merge", async () => {
    const { expectDone } = await upgrade({}, (old) => {
      for (const step of ["handOff", "catchUp", "lend"]) old[step]("b");
      old.leave("b", { status: "running", step: "merge" }, [["merging"]]);
    });
    await expectDone();
  });

  test("that was merged and not yet done", async () => {
    const { expectDone } = await upgrade({}, (old) => {
      for (const step of ["handOff", "catchUp", "advance"]) old[step]("b");
      old.leave("b", { status: "running", step: "merge" }, [["merging"]]);
    });
    await expectDone({ commits: ["c: C"] });
  });

  test.each([
    ["retried", () => "true", true],
    ["resolved by hand", (branch) => `git merge ${branch}; ${RESOLVE}`, false],
    ["resolved by hand and committed", (branch) => `git merge ${branch}; ${RESOLVE}; git commit -am Resolved`, false],
  ])("blocked on a conflict that is then %s", async (_, byHand, worked) => {
    const { api, id, expectDone } = await upgrade({ work: CLASH }, (old) => {
      old.handOff("b");
      old.leave("b", BLOCKED, [["merging", "conflicted"]]);
      old.shell("b", byHand(old.branch));
    });
    await api.retryCard({ id });
    await expectDone({ shared: "one\na\nb", worked });
  });

  test.each([
    ["has yet to start", "queued", []],
    ["has the merge open", "running", [["working"]]],
  ])("sent back with a conflict to an agent that %s", async (_, status, live) => {
    const script = inTurns(shell(`grep -c '^<<<<<<<' shared.txt; ${RESOLVE}`), complete("Resolved it."));
    const { board, id, expectDone } = await upgrade({ work: CLASH, card: { prompt: "Go." }, script }, (old) => {
      old.handOff("b");
      if (live.length > 0) old.shell("b", `! git merge ${old.branch}`);
      old.leave("b", { status, conflict: "sent_back" }, [["merging", "conflicted"], ...live]);
    });
    await expectDone({ shared: "one\na\nb" });
    expect(board.model.requests.at(-1).results).toEqual([expect.stringMatching(/^1$/m)]);
    expect((await board.api.getCard({ id })).handoff.summary).toBe("The result of b.");
  });
});

describe("a card that release 0.1.0 merged", () => {
  /** Its worker merged the branch by hand, so the cards before it are not among the branch's first parents. */
  async function merged() {
    const card = { run: "touch again" };
    const { board, swarm, api, id } = await upgrade({ card }, (old) => {
      old.handOff("b");
      old.shell("b", `git merge --no-edit ${old.branch}; echo more >> b.txt`);
      old.finish("b");
    });
    await board.settled(swarm);
    const files = async (of = swarm) => board.repo.filesOn((await board.settled(of)).git.branch).join(" ");
    return { api, swarm, files, repo: board.repo, z: swarm.cards[0].id, a: swarm.cards[1].id, b: id };
  }
  const ALL = ".gitignore a.txt b.txt b1.txt b2.txt c.txt shared.txt z.txt";

  test("is dropped with all its commits, and so are those that a drop has made again", async () => {
    const { api, files, z, b } = await merged();
    await api.dropCard({ id: z });
    expect(await files()).toBe(ALL.replace(" z.txt", ""));
    await api.dropCard({ id: b });
    expect(await files()).toBe(".gitignore a.txt shared.txt");
    for (const id of [z, b]) await api.undoDrop({ id });
    expect(await files()).toBe(ALL);
  });

  test("is dropped together with its follow-up", async () => {
    const { api, files, b } = await merged();
    await api.requestChanges({ id: b, text: "Again." });
    expect(await files()).toContain("again");
    await api.dropCard({ id: b });
    expect(await files()).toBe(".gitignore a.txt shared.txt z.txt");
  });

  test("is reverted, and not followed up, once the user has merged it", async () => {
    const { api, repo, swarm, files, b } = await merged();
    repo.git("merge", `muster/${swarm.id}`);
    await expect(api.requestChanges({ id: b, text: "Again." })).rejects.toThrow("has been merged into main");
    expect(await files(await api.revertCard({ id: b }))).toBe(".gitignore a.txt shared.txt z.txt");
  });
});
