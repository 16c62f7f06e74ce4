import { EventEmitter, once } from "node:events";
import { expect, test } from "vitest";
import { describeTimeLeft } from "../../lib/board/time-left";
import { card, cards, openBoard } from "../support/board";

const config = { endpoints: { a: { url: "http://127.0.0.1:1" } }, profiles: { p: { model: "a/m" } } };

async function startAgents(count, more = {}) {
  const board = await openBoard(config);
  const swarm = await board.start({ cards: cards("c", count, { profile: "p", ...more }) });
  const runs = async () => (await board.api.listLiveRuns({ swarm: swarm.id })).runs;
  const concerns = async () =>
    (await runs()).flatMap((run) => run.concerns.map(({ kind }) => `${run.card.key} ${kind}`));
  function call(key, title, output = "") {
    const { transcript } = swarm.job(key);
    for (const status of ["running", "done"]) transcript.add("tool", title, { id: "1", status, input: "", output });
    transcript.flush();
  }
  const spend = (key, tokens) =>
    swarm.job(key).meter({
      ...{ model: "a/m", url: null, fallback: false, estimated: false, startedAt: 0, endedAt: 0 },
      ...{ inputTokens: tokens, cachedTokens: 0, outputTokens: 0, usd: null },
    });
  return { board, swarm, runs, concerns, call, spend };
}

test("a run that says nothing new stands out and comes first, and one that waits does not", async () => {
  const { board, swarm, runs, concerns } = await startAgents(4);
  const endpoint = new EventEmitter();
  const waiting = swarm.job("c2").whileWaiting("endpoint_limit", "Waiting for the endpoint", once(endpoint, "free"));
  for (const minute of [1, 2, 3]) {
    swarm.job("c1").report(`Step ${minute}`);
    swarm.job("c4").report("Retrying");
    await board.pass(60);
  }
  expect(await concerns()).toEqual(["c3 silent", "c4 silent"]);
  expect((await runs()).map(({ secondsSinceProgress }) => secondsSinceProgress)).toEqual([180, 180, 60, null]);

  endpoint.emit("free");
  await waiting;
  swarm.job("c3").report("Back at work");
  expect(await concerns()).toEqual(["c4 silent"]);
});

test("a call that repeats, or a round of them, is a loop until something new is done", async () => {
  const { board, runs, concerns, call } = await startAgents(4);
  for (const round of [1, 2, 3, 4]) {
    call("c1", "Read a.ts");
    for (const title of ["Edit a.ts", "Run the tests", "Undo"]) call("c2", title);
    call("c3", `Edit ${round}.ts`);
    for (const title of ["Run the linter", "Run the type checker"]) call("c3", title);
    call("c4", "Run the tests", `${round} pass`);
    await board.pass(10);
  }
  expect(await concerns()).toEqual(["c1 looping", "c2 looping"]);
  const [first] = await runs();
  expect(first.concerns[0].text).toBe("It got the same result 4 times from: Read a.ts");
  expect(first.secondsSinceProgress).toBe(40);

  call("c1", "Read b.ts");
  expect(await concerns()).toEqual(["c2 looping"]);
});

test("a run is costly beside its swarm's other cards, done or live, or near its budget", async () => {
  const { swarm, runs, concerns, spend } = await startAgents(5, { budget: { tokens: 1_000_000 } });
  await spend("c1", 200_000);
  for (const key of ["c2", "c3"]) await spend(key, 40_000);
  expect(await concerns()).toEqual([]);
  await spend("c4", 40_000);
  await swarm.finish("c2", "c3");
  expect(await concerns()).toEqual(["c1 costly"]);
  expect((await runs())[0].concerns[0].text).toBe("It has spent 5 times what is usual here.");

  const alone = await startAgents(1, { budget: { tokens: 1000 } });
  await alone.spend("c1", 800);
  expect((await alone.runs())[0].concerns[0].text).toBe("It has spent 80% of its budget.");
});

test("the list is of one swarm, one board or all, and knows no files of a command outside a worktree", async () => {
  const { board, swarm, runs } = await startAgents(1);
  await board.start({ cards: [card("other")] });
  swarm.job("c1").noteWrite("src/a.ts");
  expect(await runs()).toMatchObject([{ profile: "p", files: { count: 1, paths: ["src/a.ts"] } }]);
  expect((await board.api.listLiveRuns({ board: "default" })).runs.map(({ files }) => files?.count)).toEqual([
    1,
    undefined,
  ]);
  await expect(board.api.listLiveRuns({ board: "defualt" })).rejects.toThrow('Did you mean "default"?');
});

test("the time left is not promised while a card hangs", async () => {
  const board = await openBoard();
  const swarm = await board.start({ cards: [card("c", { estimate: 5 })] });
  const timeLeft = async () => describeTimeLeft(await swarm.do("getForecast", undefined, { brief: true }));
  expect(await timeLeft()).toBe("about 5s left");
  await board.pass(60);
  expect(await timeLeft()).toBe("past its forecast");
});
