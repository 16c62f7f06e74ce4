import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withAgent } from "../support/agents";
import { complete } from "../support/model-server";
import { faultsOf } from "../support/plans";
import { until } from "../support/server";
import { boardWithTokens, FORBIDDEN, job } from "../support/tokens";

const run = async (board, card) => (await board.run({ profile: undefined, cards: [{ key: "a", ...card }] })).cards[0];

test("a failed check goes back to the worker with its output, and a passed one marks the result verified", async () => {
  const board = await boardWithTokens({ checks: { tests: "test -e fixed || { echo 3 tests broke; exit 1; }" } });
  const card = await run(board, {
    run: 'grep -qx "3 tests broke" && touch fixed; echo ok',
    check: "tests",
    attempts: 2,
  });
  expect(card).toMatchObject({ status: "done", attempts: 2, verifiedBy: ["check"] });
  const { verifications } = await board.api.getCard({ id: card.id });
  expect(verifications).toMatchObject([{ passed: false, text: "3 tests broke" }, { passed: true }]);
  expect((await run(board, { run: "echo ok" })).verifiedBy).toEqual([]);
});

test("a worker's word does not make a card done, nor release what follows", async () => {
  const board = await withAgent(() => complete("All tests pass."), { profile: { check: "exit 4" } });
  const { status, cards } = await board.run({
    cards: [
      { key: "a", prompt: "Go." },
      { run: "true", after: "a" },
    ],
  });
  expect(status).toBe("failed");
  expect(cards).toMatchObject([
    { error: "The check `exit 4` exited with code 4.", handoff: null, attempts: 2 },
    { status: "queued" },
  ]);
  expect(board.model.requests[0].briefing).toContain("must succeed: exit 4");
});

test("a check gets the handoff and no token, and may be silent for longer than a worker", async () => {
  const board = await boardWithTokens({ profiles: { quick: { command: "echo forty-two", stall: 3 } } });
  const check = 'sleep 3.2; test -z "$MUSTER_TOKEN" && grep -q forty-two "$MUSTER_HANDOFF"';
  expect(await run(board, { title: "Go", profile: "quick", check })).toMatchObject({ status: "done" });
});

test("work that was handed off is not done again when the server stops during its check", async () => {
  const board = await boardWithTokens();
  const card = { run: "echo ran >> log; echo result", check: until("go") };
  const [{ id }] = (await board.start({ profile: undefined, cards: [card] })).cards;
  await expect.poll(async () => (await board.api.getCard({ id })).stage).toBe("checking");
  await board.restart();
  writeFileSync(join(board.dir, "go"), "");
  expect(await board.rested({ id })).toMatchObject({ status: "done", handoff: { summary: "result" } });
  expect(readFileSync(join(board.dir, "log"), "utf8")).toBe("ran\n");
});

test("data that does not fit `output` fails the attempt, and says where", async () => {
  const output = { type: "object", required: ["score"], properties: { score: { type: "number" } } };
  const script = ({ briefing }) =>
    complete("Scored.", { data: { score: briefing.includes("data/score must be number") ? 7 : "high" } });
  const card = await (await withAgent(script)).runCard({ output });
  expect(card).toMatchObject({ attempts: 2, handoff: { data: { score: 7 } }, verifiedBy: ["output"] });
});

test("faulty safeguards are refused with their lines", () => {
  const plan = `setup: npm ci
workspace: scratch
cards:
  - run: "true"
    output: { type: object, requird: [a] }
    review: reseacher
    owns: [../elsewhere]
`;
  expect(faultsOf(plan)).toEqual([
    expect.stringMatching(/:1 .*"setup" is for worktrees/),
    expect.stringMatching(/:5 .*not a JSON Schema.*requird/),
    expect.stringMatching(/:6 .*Did you mean "researcher"/),
    expect.stringMatching(/:7 .*cannot be owned/),
  ]);
});

test("an agent may ask for a named check, but not bring a command or replace a profile's", async () => {
  const board = await boardWithTokens({
    checks: { pass: "true" },
    profiles: { strict: { command: "true", check: "false" } },
  });
  const { api } = await board.as("agent");
  expect(await api.createCard({ card: job("a", { check: "pass" }), wait: 60 })).toMatchObject({
    verifiedBy: ["check"],
  });
  await expect(api.createCard({ card: job("a", { check: "id" }) })).rejects.toMatchObject(FORBIDDEN);
  await expect(api.delegate({ tasks: [job("a", { check: "id" })] })).rejects.toMatchObject(FORBIDDEN);
  await expect(api.createCard({ card: job("a", { profile: "strict", check: "pass" }) })).rejects.toMatchObject(
    FORBIDDEN,
  );
  await expect(api.createSwarm({ plan: { setup: "id", cards: [job("a")] } })).rejects.toMatchObject(FORBIDDEN);
});
