import { expect, test } from "vitest";
import { withProgram } from "../support/acp-agent";
import { gate, prompts, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { eventually, newUser } from "../support/server";
import { say, sayJson } from "./say";

const userOf = ({ server }) => newUser({}, { MUSTER_URL: server.url, MUSTER_TOKEN: server.token });
const repeat = ({ last }) => complete(last);

test("show gives a blocked card's question with the command that answers it", async () => {
  const board = await withAgent(inTurns({ calls: [call("ask", { question: "Which database?" })] }, repeat));
  const user = userOf(board);
  const { id } = await board.runCard();
  expect((await say(user, "show", "a")).stderr).toContain(`a asks: Which database?\n  muster answer ${id}`);
  expect((await say(user, "answer", "a", "Postgres.")).stdout).toBe("Answered a, which can now carry on.\n");
  expect((await say(user, "wait", "a")).stdout).toContain("The answer: Postgres.");
  expect(await say(user, "answer", "a", "Again.")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Only a blocked card"),
  });
  expect((await say(user, "logs", "a")).stdout).toMatch(/\[told\] You asked.*\n\[tool\] Complete the card\n$/s);
});

test("steer reaches a live agent, and a comment does not", async () => {
  const thinking = gate();
  const board = await withAgent(inTurns(thinking.before(complete("Long.")), repeat));
  const user = userOf(board);
  const card = await board.startCard();
  await thinking.reached;
  await say(user, "steer", "a", "Keep it short.");
  await say(user, "comment", "a", "For next time.");
  thinking.open();
  expect((await board.rested(card)).handoff.summary).toContain("Keep it short.");
  expect(JSON.stringify(board.model.requests)).not.toContain("For next time.");
});

test("permit allows or denies what the agent asks", async () => {
  const answers = [];
  const work = async (turn) => {
    for (const command of ["npm test", "npm publish"])
      answers.push(await turn.permission({ kind: "execute", title: command, rawInput: { command } }));
    await turn.complete("Done.");
  };
  const board = await withProgram(work, { profile: { permissions: "edits" } });
  const user = userOf(board);
  const card = await board.runCard();
  expect((await say(user, "permit", "a")).stdout).toMatch(/^Allowed for a: .*npm test/);
  await eventually(async () => (await board.api.getCard({ id: card.id })).waitingOn?.text).toContain("publish");
  expect((await say(user, "permit", "a", "--deny")).stdout).toMatch(/^Denied for a: .*npm publish/);
  expect((await board.rested(card)).status).toBe("done");
  expect(answers).toEqual(["allow_once", "reject_once"]);
});

test("budget lets a swarm or a card that has spent its own carry on", async () => {
  const board = await withAgent(
    inTurns({ calls: [call("read_handoff", { from: "x" })], usage: { input: 90_000 } }, "Done."),
  );
  const user = userOf(board);
  const budget = { tokens: 50_000 };
  const swarm = await board.run({ budget, cards: prompts(1) });
  const card = await board.runCard({ budget });
  expect([swarm.status, card.status]).toEqual(["needs_you", "blocked"]);
  expect(await say(user, "budget", "a")).toMatchObject({ code: 2, stderr: "Give --tokens, --usd or both.\n" });
  expect(await say(user, "budget", swarm.id, "--tokens", "60000")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^The swarm has spent 90,\d+ tokens already/),
  });
  expect((await say(user, "budget", swarm.id, "--tokens", "200000", "--usd", "none")).stdout).toMatch(
    /^The swarm .* of 200,000 tokens\./,
  );
  expect((await sayJson(user, "budget", "a", "--tokens", "300000")).budget.tokens).toBe(300_000);
  expect([(await board.settled(swarm)).status, (await board.rested(card)).status]).toEqual(["done", "done"]);
});

test("adopt-config and wake set a swarm going on a mended profile", async () => {
  const script = ({ model }) => (model === "m" ? { status: 400, error: { message: "No such model." } } : "Done.");
  const board = await withAgent(script, { profile: { attempts: 1, workers: 1 } });
  const user = userOf(board);
  const swarm = await board.run({ cards: prompts(4) });
  expect((await say(user, "show", swarm.id)).stderr).toContain("muster wake agent");
  board.configure({ ...board.config, profiles: { agent: { model: "local/mended" } } });
  expect((await say(user, "adopt-config", swarm.id.slice(0, 6))).stdout).toContain("uses the config as it is now");
  expect((await say(user, "wake", "agent")).stdout).toBe('The profile "agent" starts cards again.\n');
  expect((await board.settled(swarm)).cards[3]).toMatchObject({ status: "done", model: "local/mended" });
  expect(await say(user, "wake", "agent")).toMatchObject({ code: 2, stderr: 'No profile "agent" is resting.\n' });
});
