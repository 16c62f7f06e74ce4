import { expect, test } from "vitest";
import { cards, openBoard } from "../support/board";
import { GB, MB } from "../support/gauges";
import { repositoryIn } from "../support/repository";
import { eventually } from "../support/server";
import { tempDir } from "../support/temp";

/** Each checkout takes 1 MB, and this many more than the reserve are free. */
async function boardWith(megabytes) {
  const board = await openBoard({ limits: { workers: 50 } });
  const { dir } = repositoryIn(tempDir(), { "data.txt": "x".repeat(MB) });
  board.spare = (amount) => Object.assign(board.gauges.space, { available: GB + amount * MB });
  board.spare(megabytes);
  board.begin = (list) => board.start({ dir, workspace: "worktree", cards: list });
  return board;
}

test("a burst of worktrees is judged by the checkout's size, and a card without one is not held", async () => {
  const board = await boardWith(2.5);
  // The disk fills as each worktree is made.
  board.gauges.sizeOf = async () => {
    board.gauges.space.available -= MB;
    return MB;
  };
  const swarm = await board.begin(cards("c", 4));
  await eventually(() => swarm.running()).toEqual(["c1", "c2"]);
  expect(await swarm.waitingOn("c4")).toEqual({
    kind: "disk",
    text: 'Waiting for disk space: its files take about 1 MiB, and "limits.freeDisk" keeps 1.0 GiB free. It starts when enough comes free.',
  });
  expect((await board.start({ cards: cards("plain", 2) })).running()).toHaveLength(2);
  board.spare(10);
  await board.pass(0.5);
  await eventually(() => swarm.running()).toHaveLength(4);
});

test("later worktrees are judged by what one has taken, and twice over for a check", async () => {
  const board = await boardWith(250);
  board.gauges.worktreeBytes = 200 * MB;
  const first = await board.begin(cards("c", 1));
  await eventually(() => first.running()).toEqual(["c1"]);
  const checked = await board.begin(cards("c", 1, { check: "true" }));
  expect((await checked.waitingOn("c1")).text).toMatch("its files take about 400 MiB");
  const plain = await board.begin(cards("c", 1));
  await eventually(() => plain.running()).toEqual(["c1"]);
});

test("with nothing live, a card that cannot fit soon asks a person, and uses no attempt", async () => {
  const board = await boardWith(0.5);
  const swarm = await board.begin(cards("c", 2));
  await board.pass(29);
  expect((await swarm.waitingOn("c1")).kind).toBe("disk");
  await board.pass(1);
  expect(await swarm.status()).toBe("needs_you");
  const need = { kind: "attention", text: expect.stringMatching(/too full: .* 1 MiB.* Free some space, then retry/) };
  expect((await board.api.listNeeds()).needs).toMatchObject([need, need]);
  expect((await swarm.do("getReport")).waits).toMatchObject([{ cause: "disk", seconds: 60 }]);

  await board.configure({ limits: { freeDisk: 0 } });
  await swarm.do("retrySwarm");
  await eventually(() => swarm.running()).toEqual(["c1", "c2"]);
  expect(swarm.job("c1").run.attempt).toBe(1);
});
