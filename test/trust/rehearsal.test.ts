import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { likenessOf } from "../../lib/dispatcher/headroom/peaks";
import { complete, inTurns } from "../support/model-server";
import { eventually, living } from "../support/server";
import { afterStartOf, boardOnRepository, shell } from "./support";

const SETUP = "mkdir bin; echo true > bin/tape; chmod +x bin/tape";
const cardsWith = (check, count = 3) => Array.from({ length: count }, () => ({ prompt: "Do it.", check }));
const openBoard = (more) =>
  boardOnRepository({ script: inTurns(shell("touch $MUSTER_CARD"), complete("Did it.")), ...more });

test("with the setup forgotten, no agent starts until it is given", async () => {
  const board = await openBoard();
  const swarm = await board.finish(cardsWith("bin/tape"));
  expect([swarm.status, swarm.rehearsal.status, board.model.requests]).toEqual(["needs_you", "held", []]);
  expect(swarm.cards[0].waitingOn).toMatchObject({
    kind: "rehearsal_failed",
    text: expect.stringContaining("`bin/tape`"),
  });
  const text = expect.stringContaining("bin/tape: No such file");
  expect((await board.api.listNeeds({})).needs).toMatchObject([{ kind: "rehearsal", holdsUp: 3, text }]);

  await board.api.editSwarm({ id: swarm.id, setup: SETUP });
  const { status, rehearsal } = await board.settled(swarm);
  expect([status, rehearsal.results.map(({ command, passed }) => [command, passed])]).toEqual([
    "done",
    [
      [SETUP, true],
      ["bin/tape", true],
    ],
  ]);
});

test.each([
  [
    "the setup fails",
    { setup: "echo no network; false" },
    /^The setup `echo no network; false` exited with code 1:\nno network/,
  ],
  ["the plan's check fails", { check: "false" }, /^The plan's check `false` exited/],
  ["a file to copy is missing", { setup: "true", copy: ".env" }, /There is no .*\.env to copy/],
])("a swarm is held if %s", async (_, plan, error) => {
  const { rehearsal } = await (await openBoard()).finish(cardsWith(undefined, 1), plan);
  expect(rehearsal).toMatchObject({ status: "held", results: [{ error: expect.stringMatching(error) }] });
});

test("a profile's check is tried for even one card, and a card's own only if three share it", async () => {
  const board = await openBoard({ profile: { tools: ["shell"], check: "echo profile" } });
  const cards = [...cardsWith(undefined, 1), ...cardsWith("echo two", 2), ...cardsWith("echo three")];
  expect((await board.finish(cards)).rehearsal.results.map(({ command }) => command)).toEqual([
    "echo profile",
    "echo three",
  ]);
});

test("a shared check that runs and fails holds nothing, since the cards may be there to mend it", async () => {
  const swarm = await (await openBoard()).finish(cardsWith("ls card-*"));
  expect(swarm).toMatchObject({ status: "done", rehearsal: { status: "passed", results: [{ passed: false }] } });
});

test("a person can go on anyway, and an agent cannot", async () => {
  const board = await openBoard();
  const swarm = await board.finish(cardsWith(undefined, 1), { check: "test -e card-1" });
  const { token } = await board.api.createToken({ name: "outside", role: "agent" });
  await expect(createClient({ url: board.server.url, token }).resumeSwarm({ id: swarm.id })).rejects.toThrow();
  await board.api.resumeSwarm({ id: swarm.id });
  expect(await board.settled(swarm)).toMatchObject({ status: "done", rehearsal: { status: "waived" } });
});

test("retry rehearses again, and so does a restart in the middle", async () => {
  const board = await openBoard();
  const swarm = await board.finish(cardsWith(undefined, 1), {
    setup: `test -e ~/mended; touch ~/trying; ${afterStartOf("go")}`,
  });
  writeFileSync(join(board.dir, "mended"), "");
  const { cards } = await board.api.retrySwarm({ id: swarm.id });
  expect(cards[0].waitingOn.kind).toBe("rehearsal");
  await eventually(() => existsSync(join(board.dir, "trying"))).toBe(true);
  await board.restart();
  writeFileSync(join(board.dir, "go"), "");
  expect(await board.settled(swarm)).toMatchObject({ status: "done", rehearsal: { status: "passed" } });
});

test("retry takes up a mend that has been committed, and one in the project file", async () => {
  const board = await openBoard();
  const swarm = await board.finish(cardsWith(undefined, 1), { check: "bin/tape; test -e mended" });
  board.repo.commit({ mended: "", "muster.yaml": `setup: ${SETUP}\n` });
  await expect(board.api.retrySwarm({ id: swarm.id })).rejects.toThrow("muster trust");
  const { dir } = board.repo;
  await board.api.trustProject({ dir, digest: (await board.api.getProject({ dir })).digest });
  await board.api.retrySwarm({ id: swarm.id });
  expect(await board.settled(swarm)).toMatchObject({
    status: "done",
    setup: SETUP,
    git: { base: board.repo.git("rev-parse", "main") },
  });
});

test("cancelling the swarm ends its rehearsal", async () => {
  const board = await openBoard();
  const { id } = await board.begin([{ run: "true" }], { setup: "echo $$ > ~/pid; sleep 600", rehearse: true });
  const pid = () => Number(existsSync(join(board.dir, "pid")) && readFileSync(join(board.dir, "pid"), "utf8"));
  await eventually(pid).toBeGreaterThan(0);
  await board.api.cancelSwarm({ id });
  await eventually(() => living([pid()])).toEqual([]);
});

test("a setup that is given to a swarm that has begun reaches the worktrees that it has", async () => {
  const board = await boardOnRepository();
  const swarm = await board.finish([{ run: "touch kept-$MUSTER_ATTEMPT; bin/tape" }]);
  expect([swarm.rehearsal, swarm.status]).toEqual([null, "failed"]);
  await board.api.editSwarm({ id: swarm.id, setup: SETUP });
  await board.api.retrySwarm({ id: swarm.id });
  const { git } = await board.settled(swarm);
  expect(board.repo.filesOn(git.branch)).toEqual(["kept-1", "kept-2", "shared.txt"]);
});

test("a check that is given to a finished swarm is run on its branch", async () => {
  const board = await boardOnRepository();
  const swarm = await board.finish([{ run: "touch a" }]);
  await board.api.editSwarm({ id: swarm.id, check: "test ! -e a" });
  expect(await board.settled(swarm)).toMatchObject({ status: "needs_you", cards: [{ flags: [{ kind: "broken" }] }] });
});

test("what passed under the old setup is checked again under the new", async () => {
  const board = await boardOnRepository();
  const swarm = await board.finish([{ run: "touch a", check: "test ! -e made" }]);
  await board.api.editSwarm({ id: swarm.id, setup: "touch made" });
  expect((await board.settled(swarm)).cards[0].flags).toMatchObject([{ kind: "broken" }]);
});

test("the memory that a rehearsal takes is measured, and its cards are expected to take as much", async () => {
  const board = await openBoard();
  const hog = `node -e 'const held = Buffer.alloc(200e6, 1); setInterval(() => fs.existsSync(os.homedir() + "/go") && process.exit(0), 50)'`;
  const { headroom, checks } = board.server.runtime.dispatcher;
  const swarm = await board.begin(cardsWith(undefined, 1), { check: `test -e ~/go || ${hog}` });
  await eventually(() => Math.max(0, ...checks.peaks.values())).toBeGreaterThan(150e6);
  writeFileSync(join(board.dir, "go"), "");
  const { rehearsal } = await board.settled(swarm);
  const { store } = board.server.runtime;
  const likeness = likenessOf(store.runs.ofCard(swarm.cards[0].id)[0].profile, store.swarms.get(swarm.id));
  expect(rehearsal.results[0].peakBytes).toBeGreaterThan(150e6);
  expect(headroom.memory.peaks.recall(likeness).bytes).toBeGreaterThan(150e6);
});
