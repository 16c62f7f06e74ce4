import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { inPrompts, withProgram } from "../support/acp-agent";
import { gate, prompts, serveHere, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { eventually, until } from "../support/server";
import { onQueue } from "./support";

const commandBoard = async (command, options, more) =>
  onQueue(await serveHere({ profiles: { agent: { command, ...more } } }), options);

test("files travel both ways, and the transcript as it is written", async () => {
  const input = `$(sed 's/.*"artifacts":\\["\\([^"]*\\)".*/\\1/' "$MUSTER_BRIEFING")`;
  const script = `echo "reading ${input}"; ${until("$GO")}; mkdir out; cat "${input}" "${input}" > "out/twice ü.bin"; chmod +x out/*; echo '{"artifacts":["out/twice ü.bin"]}' > "$MUSTER_HANDOFF"`;
  const board = await serveHere({ profiles: { agent: { command: script, env: ["GO"] } } });
  await onQueue(board, { env: { GO: join(board.dir, "go") } });
  const make = `head -c 2500000 /dev/urandom > once.bin; echo '{"artifacts":["once.bin"]}' > "$MUSTER_HANDOFF"`;
  const swarm = await board.start({
    workspace: "scratch",
    cards: [
      { key: "up", run: make },
      { prompt: "Go.", after: "up" },
    ],
  });
  await eventually(async () => JSON.stringify(await board.transcript(swarm.cards[1]))).toContain(
    `reading ${board.worker.user.home.root}`,
  );
  await board.run({ cards: [{ run: "touch go" }] });

  const [once, twice] = (await board.settled(swarm)).cards.map(({ handoff }) => handoff.artifacts[0]);
  expect(twice).toMatch(new RegExp(`^${board.home.root}/runs/\\w+/artifacts/out/twice ü.bin$`));
  expect(readFileSync(twice).equals(Buffer.concat([readFileSync(once), readFileSync(once)]))).toBe(true);
  expect(statSync(twice).mode & 0o100).toBe(0o100);
  const [desk] = readdirSync(join(board.worker.user.home.root, "workers"));
  await eventually(() => readdirSync(join(board.worker.user.home.root, "workers", desk, "runs"))).toEqual([]);
});

test("a card waits on the board, and says why, until a machine has room", async () => {
  const board = await commandBoard(until("go"), { args: ["--workers", "2"] });
  const swarm = await board.start({ cards: prompts(3) });
  expect(swarm.warnings).toEqual([expect.stringContaining("c1, c2 and c3 will run on other machines")]);
  expect(swarm.cards.map(({ status }) => status)).toEqual(["running", "running", "queued"]);
  expect(swarm.cards[2].waitingOn).toEqual({
    kind: "queue",
    text: expect.stringContaining("its 1 machine can take 2 runs at once"),
  });
  const machines = async () => (await board.api.getSwarm({ id: swarm.id })).cards.map(({ machine }) => machine);
  await eventually(machines).toEqual(["one", "one", null]);
  await board.addWorker("two");
  await eventually(machines).toEqual(["one", "one", "two"]);
  await board.run({ cards: [{ run: "touch go" }] });
  expect((await board.settled(swarm)).status).toBe("done");
});

test("endpoint limits and budgets hold across machines, which never get the key", async () => {
  const script = inTurns({ calls: [call("shell", { command: "env" })] }, ({ last }) => complete(last));
  const slowly = (request) => sleep(20).then(() => script(request));
  const settings = {
    endpoint: { requests: 1, keyEnv: "KEY" },
    env: { KEY: "sk-secret" },
    profile: { tools: ["shell"], env: ["KEY"] },
  };
  const board = await onQueue(await withAgent(slowly, settings), { args: ["--workers", "2"] });
  await board.addWorker("two", { args: ["--workers", "2"] });
  const { cards } = await board.run({ cards: prompts(4) });
  expect(new Set(cards.map(({ machine }) => machine))).toEqual(new Set(["one", "two"]));
  expect(cards.map(({ handoff, usage }) => [handoff.summary.includes("sk-secret"), usage.inputTokens > 0])).toEqual(
    Array(4).fill([false, true]),
  );
  expect(board.model.peak).toBe(1);
  const poor = await board.run({ budget: { tokens: 10 }, cards: prompts(1) });
  expect(poor.cards).toMatchObject([{ status: "blocked", waitingOn: { kind: "budget" } }]);
});

test("a parent gives its only place to its children, and takes it back", async () => {
  const parent = inTurns(
    { calls: [call("delegate", { tasks: [{ prompt: "Child one" }, { prompt: "Child two" }] })] },
    ({ last }) => complete(last),
  );
  const script = (request) => (request.card === "Be a parent" ? parent(request) : complete("a child's result"));
  const board = await withAgent(script, { profile: { tools: ["delegate"] }, delegation: { sequential: true } });
  await onQueue(board, { args: ["--workers", "1"] });
  const { cards } = await board.run({ cards: [{ prompt: "Be a parent" }] });
  expect(cards.map(({ status, machine }) => `${status} on ${machine}`)).toEqual(Array(3).fill("done on one"));
  expect(cards[0].handoff.summary.match(/a child's result/g)).toHaveLength(2);
});

test("a model goes on with its conversation on another machine, and is told that it has moved", async () => {
  const held = gate();
  const script = inTurns({ calls: [call("shell", { command: "echo remembered" })] }, (request) =>
    request.last.includes("another machine")
      ? complete(String(request.results[0].includes("remembered")))
      : held.before("never")(),
  );
  const board = await onQueue(await withAgent(script, { profile: { tools: ["shell"] } }), { args: ["--drain", "0.1"] });
  const card = await board.startCard();
  await held.reached;
  await board.addWorker("two");
  board.worker.child.kill("SIGTERM");
  expect(await board.rested(card)).toMatchObject({ machine: "two", attempts: 1, handoff: { summary: "true" } });
  held.open();
});

test("an agent program's permissions are judged by its own machine's paths, and it resumes there", async () => {
  const verdicts = [];
  const script = inPrompts(
    async (turn) => {
      const dir = (await turn.shell("echo made > made.txt; pwd")).output.trim();
      verdicts.push(dir, await turn.permission({ kind: "edit", locations: [{ path: join(dir, "made.txt") }] }));
      await turn.call("ask", { question: "Go on?" });
    },
    (turn) => turn.complete("Done.", { artifacts: ["made.txt"] }),
  );
  const board = await onQueue(await withProgram(script, { profile: { permissions: "edits" } }));
  const [card] = (await board.run({ workspace: "scratch", cards: prompts(1) })).cards;
  expect(verdicts).toEqual([expect.stringContaining(board.worker.user.home.root), "allow_once"]);
  await board.api.answerCard({ id: card.id, text: "Yes." });
  const { handoff } = await board.rested(card);
  expect(readFileSync(handoff.artifacts[0], "utf8")).toBe("made\n");
  expect(board.agent.requests.map(({ method }) => method)).toContain("session/resume");
});
