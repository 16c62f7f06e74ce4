import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dropCard } from "../../lib/board/drop";
import { beginRebuild } from "../../lib/board/swarm";
import { eventually } from "../support/server";
import { BREAK_ADD, boardOnLibrary, DROP_ADD_TEST } from "./library";
import { afterStartOf, boardOnRepository, started } from "./support";

const CARDS = [
  { key: "first", run: "touch first" },
  { key: "bad", run: "touch bad; sed -i s/one/ONE/ shared.txt" },
  { key: "other", run: "touch other", check: "test -e other" },
  { key: "later", run: "touch later", after: "bad" },
  { key: "last", run: "touch last", after: "later" },
  { key: "over", run: "sed -i s/ONE/Uno/ shared.txt" },
];

async function night(cards = CARDS, options = {}) {
  const board = await boardOnRepository(options);
  const swarm = await board.finish(undefined, { phases: [{ mode: "sequential", cards }] });
  const id = (key) => swarm.cards.find((card) => card.key === key).id;
  const subjects = () =>
    board.repo.git("log", "--reverse", "--format=%s", `main..${swarm.git.branch}`).match(/^\w+/gm) ?? [];
  const statuses = async () => {
    const { status, cards: now } = await board.settled(swarm);
    return [status, ...now.map((card) => (card.dropped ? "dropped" : card.status))];
  };
  return Object.assign(board, { swarm, id, subjects, statuses });
}

test("a drop shows what goes with the card, and rebuilds the branch without them", async () => {
  const { api, repo, swarm, id, subjects, statuses } = await night();
  const [before, first] = [swarm.git.branch, `${swarm.git.branch}~5`].map((name) => repo.git("rev-parse", name));
  const { cards } = await api.previewDrop({ id: id("bad") });
  expect(cards.map(({ key, why }) => `${key}: ${why}`)).toEqual([
    "bad: A person dropped it.",
    "later: It comes after bad.",
    "last: It comes after later.",
    "over: Its change to shared.txt no longer applies.",
  ]);
  await expect(api.dropCard({ id: id("bad"), cards: [id("bad")] })).rejects.toThrow("would now go with it too");
  expect(repo.git("rev-parse", swarm.git.branch)).toBe(before);

  await api.dropCard({ id: id("bad"), cards: cards.map((card) => card.id) });
  expect(await statuses()).toEqual(["done", "done", "dropped", "done", "dropped", "dropped", "dropped"]);
  expect([subjects(), repo.git("rev-parse", `${swarm.git.branch}^`)]).toEqual([["first", "other"], first]);
  expect(repo.git("for-each-ref", "--format=%(objectname)", `refs/${swarm.git.branch}/before-drop`)).toBe(before);
  await api.mergeSwarm({ id: swarm.id });
  expect(repo.filesOn("main")).toEqual(["first", "other", "shared.txt"]);
});

test("undoing it brings all their work back, and runs no worker again", async () => {
  const { api, repo, swarm, id, statuses } = await night(
    CARDS.map((card) => ({ ...card, run: `mkdir ~/${card.key}-ran && { ${card.run}; }` })),
  );
  const files = repo.git("rev-parse", `${swarm.git.branch}^{tree}`);
  await api.dropCard({ id: id("bad") });
  await api.undoDrop({ id: id("later") });
  expect(new Set(await statuses())).toEqual(new Set(["done"]));
  expect(repo.git("rev-parse", `${swarm.git.branch}^{tree}`)).toBe(files);
});

test("undoing it merges the cards in the order in which they first landed", async () => {
  const board = await boardOnRepository();
  const over = { key: "over", run: "grep -q ONE shared.txt && sed -i s/ONE/Uno/ shared.txt", priority: 1 };
  const swarm = await board.finish([over, CARDS[1]], { workers: 1 });
  await board.api.retrySwarm({ id: swarm.id });
  await board.settled(swarm);
  await board.api.dropCard({ id: swarm.cards[1].id });
  await board.api.undoDrop({ id: swarm.cards[1].id });
  expect((await board.settled(swarm)).status).toBe("done");
});

test("retry does a dropped card again, and retrying the swarm leaves it alone", async () => {
  const { api, swarm, id, subjects, statuses } = await night(CARDS.slice(0, 3));
  await api.dropCard({ id: id("bad") });
  await expect(api.retrySwarm({ id: swarm.id })).rejects.toThrow("no card to retry");
  await api.retryCard({ id: id("bad") });
  expect([await statuses(), subjects()]).toEqual([Array(4).fill("done"), ["first", "other", "bad"]]);
});

test("the rebuilt branch is checked again", async () => {
  const board = await night([CARDS[0], { key: "user", run: "touch user", check: "test -e first" }]);
  await board.api.dropCard({ id: board.id("first") });
  expect((await board.settled(board.swarm)).cards[1].flags).toMatchObject([{ kind: "broken" }]);
});

test("dropping a flagged or a failed card frees the swarm", async () => {
  const board = await boardOnLibrary();
  const swarm = await board.night({ cut: DROP_ADD_TEST, harm: BREAK_ADD, fine: "touch fine" });
  for (const { id } of swarm.cards.slice(0, 2)) await board.api.dropCard({ id });
  expect(await board.settled(swarm)).toMatchObject({ status: "done", flagged: 0, git: { cards: 1 } });
});

test.each([
  ["passes", "touch own"],
  ["conflicts, and is done again", "echo mine > clash"],
])("a card that was cut from the dropped work does not bring it back: it %s", async (_, work) => {
  const board = await boardOnRepository();
  const swarm = await board.begin(undefined, {
    phases: [
      { cards: [{ key: "bad", run: "touch bad" }] },
      {
        cards: [
          { key: "slow", run: `${work}; ${started("slow")}; ${afterStartOf("go")}; test -e ~/second` },
          { key: "peer", run: `${afterStartOf("slow")}; echo theirs > clash` },
        ],
      },
    ],
  });
  const [bad, slow, peer] = swarm.cards;
  await board.rested(peer);
  await board.api.dropCard({ id: bad.id });
  writeFileSync(join(board.dir, "go"), "");
  await board.settled(swarm);
  writeFileSync(join(board.dir, "second"), "");
  for (let tries = 0; tries < 2 && (await board.settled(swarm)).status !== "done"; tries++)
    await board.api.retryCard({ id: slow.id });
  expect((await board.settled(swarm)).status).toBe("done");
  expect(board.repo.filesOn(swarm.git.branch)).not.toContain("bad");
});

test("a running card that comes after it is stopped", async () => {
  const board = await boardOnRepository();
  const swarm = await board.begin([CARDS[1], { key: "slow", run: `${started("slow")}; sleep 600`, after: "bad" }]);
  await eventually(() => existsSync(join(board.dir, "slow"))).toBe(true);
  await board.api.dropCard({ id: swarm.cards[0].id });
  expect(await board.settled(swarm)).toMatchObject({ status: "done", git: { empty: true } });
});

test.each(["before", "after"])(
  "a drop that a crash cut short %s the branch moved is finished by the next server",
  async (when) => {
    const board = await night(CARDS.slice(0, 3));
    const { repo, swarm, id } = board;
    const { dispatcher, store } = board.server.runtime;
    await dispatcher.checks.close();
    dispatcher.checks.follow = () => {};
    await dispatcher.change({ role: "owner", name: "owner" }, (tx) => {
      tx.changeCard(dropCard(store.cards.get(id("other")), id("other"), "Dropped.", tx.now));
      tx.changeSwarm(beginRebuild(store.swarms.get(swarm.id)));
    });
    if (when === "after") repo.git("branch", "--force", swarm.git.branch, `${swarm.git.branch}^`);
    await board.restart();
    expect([await board.statuses(), board.subjects()]).toEqual([
      ["done", "done", "done", "dropped"],
      ["first", "bad"],
    ]);
    await board.api.undoDrop({ id: id("other") });
    expect([await board.statuses(), board.subjects()]).toEqual([Array(4).fill("done"), ["first", "bad", "other"]]);
  },
);

test("two drops at once both take their work off", async () => {
  const { api, id, subjects } = await night(CARDS.slice(0, 3));
  await Promise.all(["first", "other"].map((key) => api.dropCard({ id: id(key) })));
  expect(subjects()).toEqual(["bad"]);
});

test("after a partial merge, only what was merged is reverted", async () => {
  const board = await night([CARDS[1], { ...CARDS[3], run: "test -e ~/go && touch later" }]);
  const { api, repo, swarm, id } = board;
  await api.mergeSwarm({ id: swarm.id, partial: true });
  writeFileSync(join(board.dir, "go"), "");
  await api.retrySwarm({ id: swarm.id });
  await board.settled(swarm);
  const { title, status, git } = await board.settled(await api.revertCard({ id: id("bad") }));
  expect([title, status, repo.filesOn(git.branch)]).toEqual(["Revert bad", "done", ["shared.txt"]]);
});

describe("it is refused, with nothing changed,", () => {
  test("if git cannot move the branch", async () => {
    const { api, repo, swarm, id, statuses } = await night(CARDS.slice(0, 2));
    await api.dropCard({ id: id("bad") });
    repo.write(`.git/refs/heads/${swarm.git.branch}.lock`, "");
    await expect(api.dropCard({ id: id("first") })).rejects.toThrow("Nothing was dropped");
    expect(await statuses()).toEqual(["done", "done", "dropped"]);
  });

  test("while the branch is checked out", async () => {
    const { api, repo, swarm, id, statuses } = await night(CARDS.slice(0, 1));
    repo.git("switch", swarm.git.branch);
    await expect(api.dropCard({ id: id("first") })).rejects.toThrow("is checked out in");
    expect(await statuses()).toEqual(["done", "done"]);
  });

  test("if a person's commit rests on it", async () => {
    const { api, repo, swarm, id } = await night(CARDS.slice(1, 2));
    repo.git("switch", swarm.git.branch);
    repo.commit({ "shared.txt": "ONE!\ntwo\nthree\n" }, "Touch up");
    repo.git("switch", "main");
    await expect(api.dropCard({ id: id("bad") })).rejects.toThrow("(Touch up) belongs to no card");
  });

  test("once it is merged, when a card can revert it", async () => {
    const board = await night();
    const { api, repo, swarm, id } = board;
    await api.mergeSwarm({ id: swarm.id });
    await expect(api.dropCard({ id: id("bad") })).rejects.toThrow(/in main already.*--revert/);
    const revert = await board.settled(await api.revertCard({ id: id("bad") }));
    await api.mergeSwarm({ id: revert.id });
    expect([repo.filesOn("main"), repo.git("show", "main:shared.txt")]).toEqual([
      ["first", "other", "shared.txt"],
      "one\ntwo\nthree",
    ]);
  });
});

test("a push after a drop replaces Muster's own, and never a commit that somebody added", async () => {
  const { api, repo, dir, swarm, id } = await night(CARDS.slice(0, 3));
  repo.git("init", "--bare", join(dir, "origin.git"));
  repo.git("remote", "add", "origin", join(dir, "origin.git"));
  const push = () => api.mergeSwarm({ id: swarm.id, push: "origin" });
  await push();
  await api.dropCard({ id: id("bad") });
  await push();
  const added = repo.git("commit-tree", "-p", swarm.git.branch, "-m", "Theirs", `${swarm.git.branch}^{tree}`);
  repo.git("push", "origin", `${added}:refs/heads/${swarm.git.branch}`);
  await api.dropCard({ id: id("other") });
  await expect(push()).rejects.toThrow("stale info");
});
