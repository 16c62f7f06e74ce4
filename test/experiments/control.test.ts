import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { automatedBoard } from "../automation/support";
import { eventually } from "../support/server";
import { tempDir } from "../support/temp";

const PROFILES = { a: { command: "one", check: "tests" }, b: { command: "two" }, unused: { command: "three" } };
const CONFIG = { profiles: PROFILES, checks: { tests: "true" } };
const EXPERIMENT = {
  title: "A or b",
  measure: "time",
  trials: 1,
  cancellation: false,
  tasks: [{ goal: "Work.", check: "true" }],
  variants: ["b", "a"].map((name) => ({ name, profile: name })),
};

const read = ({ api }, { id }) => api.getExperiment({ id });
const start = ({ api }, more = {}) => api.startExperiment({ experiment: EXPERIMENT, ...more });

/** Waits for the experiment to have a card at work, and gives that card with its swarm. */
async function atWork(board, experiment) {
  const running = async () => {
    const { swarmId } = await read(board, experiment);
    return swarmId ? (await board.api.getSwarm({ id: swarmId })).cards.filter((card) => card.status === "running") : [];
  };
  await eventually(running).toHaveLength(1);
  await board.settle();
  const [{ swarmId, key }] = await running();
  return { swarm: board.swarm(swarmId), key };
}

async function finishSwarm(board, experiment) {
  const { swarm, key } = await atWork(board, experiment);
  await swarm.finish(key);
}

describe("the same text", () => {
  async function paused() {
    const [board, base] = [await automatedBoard(CONFIG), tempDir()];
    const write = (path, text) => {
      mkdirSync(dirname(join(base, path)), { recursive: true });
      writeFileSync(join(base, path), text);
    };
    for (const path of ["app/src/main.js", "judge/test.sh"]) write(path, "old");
    const input = {
      base,
      experiment: { ...EXPERIMENT, tasks: [{ ...EXPERIMENT.tasks[0], dir: "app", judge: "judge" }] },
    };
    const { id } = await start(board, input);
    await board.api.pauseExperiment({ id });
    return { board, write, id, again: (more) => start(board, { ...input, ...more }) };
  }

  test("resumes, and says so, while nothing that it uses has changed", async () => {
    const { board, write, id, again } = await paused();
    await board.configure({ ...CONFIG, profiles: { ...PROFILES, unused: { command: "other" } } });
    write("app/src/main.js", "old");
    expect(await again()).toMatchObject({ id, status: "running", resumed: true, passedOver: null, warnings: [] });
    expect(readdirSync(board.home.experiment(""))).toEqual([id]);
    expect(await again({ fresh: true })).toMatchObject({ resumed: false, passedOver: null });
  });

  const configure = (more) => (board) => board.configure({ ...CONFIG, ...more });
  test.each([
    ['the profile "b"', configure({ profiles: { ...PROFILES, b: { command: "mended" } } })],
    ['the check "tests"', configure({ checks: { tests: "mended" } })],
    ['the files of "task-1" (src/main.js)', (_, write) => write("app/src/main.js", "new")],
    ['the files of "task-1" (more.js)', (_, write) => write("app/more.js", "")],
    ['the judge of "task-1" (test.sh)', (_, write) => write("judge/test.sh", "new")],
  ])("starts anew after a change to %s", async (change, make) => {
    const { board, write, id, again } = await paused();
    await make(board, write);
    expect(await again()).toMatchObject({ resumed: false, passedOver: { id, changes: [change] } });
    expect((await read(board, { id })).status).toBe("paused");
  });

  test("is run again on a mended profile, which the old one says that it lacks", async () => {
    const { board, id } = await paused();
    await board.configure({ ...CONFIG, profiles: { ...PROFILES, b: { command: "mended" } } });
    expect((await read(board, { id })).warnings).toEqual([expect.stringContaining('changes to the profile "b"')]);
    const { swarm, key } = await atWork(board, await board.api.rerunExperiment({ id }));
    expect((await swarm.card(key)).resolvedProfile.command).toBe("mended");
  });
});

test("an experiment says that it is queued, and goes on once the one ahead is cancelled for good", async () => {
  const board = await automatedBoard(CONFIG);
  const first = await start(board);
  const { swarm } = await atWork(board, first);
  const second = await start(board, { fresh: true });
  expect(second.waitingOn).toMatchObject({ kind: "experiment", experimentId: first.id });

  const news = board.api.getExperiment({ id: second.id, wait: 60, waitingOn: "experiment" });
  await board.api.cancelExperiment({ id: first.id });
  expect((await news).waitingOn).toBeNull();
  await atWork(board, second);
  expect(await swarm.status()).toBe("cancelled");
  expect(await read(board, first)).toMatchObject({ status: "cancelled", error: null, verdict: null, trials: [] });
  await expect(board.api.resumeExperiment({ id: first.id })).rejects.toThrow("is cancelled");
});

test("an experiment says what holds up its trial, and a claim with the owner's token is no hand in it", async () => {
  const board = await automatedBoard({ profiles: { ...PROFILES, b: { external: true } }, checks: CONFIG.checks });
  const experiment = await start(board);
  await eventually(async () => (await board.api.listExperiments({})).experiments[0].waitingOn).toMatchObject({
    kind: "claim",
    text: expect.stringMatching(/"b on task-1, trial 1".*external worker/),
  });
  // A claimed run never reaches the board's scripted workers, which is what it would wait for.
  board.settle = () => nextTurn().then(() => nextTurn());
  await board.api.claim({ profile: "b" });
  await board.settle();
  expect(await read(board, experiment)).toMatchObject({ status: "running", error: null, waitingOn: null });
});

test("a deleted experiment stops, comes back with its trials, and is erased with its files", async () => {
  const board = await automatedBoard(CONFIG);
  const { api, home } = board;
  const experiment = await start(board);
  const { id } = experiment;
  await finishSwarm(board, experiment);
  await finishSwarm(board, experiment);
  const { swarm } = await atWork(board, experiment);
  await api.deleteExperiment({ id });
  expect([await swarm.status(), (await api.listExperiments({})).experiments]).toEqual(["cancelled", []]);
  await expect(api.resumeExperiment({ id })).rejects.toThrow("in the trash");

  await api.restoreFromTrash({ entry: id });
  expect(await read(board, experiment)).toMatchObject({ status: "paused", error: null, trials: [{ variant: "b" }] });
  await api.deleteExperiment({ id });
  expect(existsSync(home.experiment(id))).toBe(true);
  await api.eraseFromTrash({ entry: id });
  expect(existsSync(home.experiment(id))).toBe(false);
  await expect(read(board, experiment)).rejects.toThrow("no experiment");
});

describe("a trial does not count, and runs afresh, if somebody", () => {
  const DEEDS = {
    "cancels its swarm": ({ swarm }) => swarm.do("cancelSwarm"),
    "pauses its swarm": ({ swarm }) => swarm.do("pauseSwarm"),
    "cancels its card": ({ swarm, key }) => swarm.do("cancelCard", key),
    "comments on its card": ({ swarm, key }) => swarm.do("commentCard", key, { text: "The answer is 42." }),
    "edits its swarm": ({ swarm }) => swarm.do("editSwarm", undefined, { workers: 9 }),
  };
  async function expectAfresh(board, experiment, deed) {
    const work = await atWork(board, experiment);
    await deed(work);
    const error = expect.stringMatching(/^Somebody .*b on task-1, trial 1.*does not count/);
    await eventually(() => read(board, experiment)).toMatchObject({
      status: "paused",
      swarmId: null,
      trials: [],
      error,
    });
    expect((await board.api.listNeeds({})).needs).toEqual([]);

    await board.api.resumeExperiment({ id: experiment.id });
    await finishSwarm(board, experiment);
    await finishSwarm(board, experiment);
    await eventually(() => read(board, experiment)).toMatchObject({
      trials: [{ variant: "b", ended: "done", success: true }],
      warnings: [expect.stringContaining('leave out 1 trial of "b"')],
    });
  }

  test.each(Object.entries(DEEDS))("%s", async (_, deed) => {
    const board = await automatedBoard(CONFIG);
    await expectAfresh(board, await start(board), deed);
  });

  test("cancels its judge", async () => {
    const board = await automatedBoard(CONFIG);
    const experiment = await start(board);
    await finishSwarm(board, experiment);
    await expectAfresh(board, experiment, DEEDS["cancels its card"]);
  });
});
