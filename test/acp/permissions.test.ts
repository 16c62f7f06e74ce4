import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inPrompts, withProgram } from "../support/acp-agent";
import { eventually, living } from "../support/server";
import { tempDir } from "../support/temp";
import { VirtualClock } from "../support/virtual-clock";

const touching = (kind, path) => ({ kind, title: `${kind} ${path}`, locations: [{ path }] });
const running = (command, title = command) => ({ kind: "execute", title, rawInput: { command } });

const CALLS = {
  "board tool": { title: "complete", name: "mcp__board__complete" },
  read: touching("read", "notes.txt"),
  edit: touching("edit", "src/new.ts"),
  "edit outside": touching("edit", "../other.txt"),
  "edit through a link": touching("edit", "link/other.txt"),
  "edit of a hook": touching("edit", ".git/hooks/pre-commit"),
  "edit of no known file": { kind: "edit", title: "Edit something" },
  delete: touching("delete", "notes.txt"),
  fetch: { kind: "fetch", title: "Fetch a page" },
  command: running("npm test"),
  "command titled as a board tool": running("npm publish", "mcp__board__complete"),
};

const profile = { permissions: "edits" };
const askingToPublish = async (turn) => turn.complete(await turn.permission(running("npm publish")));
const question = (board, { id }) => eventually(async () => (await board.api.getCard({ id })).waitingOn);

test.each([
  [{ permissions: "ask" }, ["board tool"]],
  [{ permissions: "edits" }, ["board tool", "read", "edit"]],
  [{ permissions: "all" }, Object.keys(CALLS)],
  [{ sandbox: false }, ["board tool", "read", "edit"]],
  [{}, Object.keys(CALLS)],
])("a profile with %o allows what it should, and puts the rest to a person", async (profile, expected) => {
  const answers = {};
  const work = async (turn) => {
    for (const [name, call] of Object.entries(CALLS)) answers[name] = await turn.permission(call);
    await turn.complete();
  };
  const board = await withProgram(work, { profile });
  symlinkSync(tempDir(), join(board.dir, "link"));
  const card = await board.startCard();
  while ((await board.rested(card)).status === "blocked") await board.api.permitCard({ id: card.id, allow: false });
  const verdicts = Object.keys(CALLS).map((name) => [name, expected.includes(name) ? "allow_once" : "reject_once"]);
  expect(answers).toEqual(Object.fromEntries(verdicts));
});

test("a person sees the very command, and is asked about it only once", async () => {
  const work = async (turn) => {
    await turn.tell("tool_call", { toolCallId: "1", ...running(["rm", "my file"], "Tidy up") });
    const first = await turn.permission({ toolCallId: "1" });
    await turn.complete(`${first} ${await turn.permission(running(["rm", "my file"]))}`);
  };
  const board = await withProgram(work, { profile });
  const card = await board.runCard();
  expect(card.waitingOn).toEqual({ kind: "permission", text: "Run: rm 'my file'" });
  await board.api.permitCard({ id: card.id, allow: true });
  expect(await board.rested(card)).toMatchObject({ handoff: { summary: "allow_once allow_once" }, runs: [{}] });
});

test("a request that nobody answers ends the program, and a late answer resumes its session", async () => {
  const clock = new VirtualClock();
  const unanswered = (turn) => turn.permission(running("npm publish"));
  const board = await withProgram(inPrompts(unanswered, askingToPublish), { clock, profile });
  const card = await board.runCard();
  await clock.advance(600_000);
  await eventually(async () => (await board.api.getCard({ id: card.id })).runs[0].outcome).toBe("blocked");
  expect(await living([board.agent.turns[0].pid])).toEqual([]);

  await board.api.permitCard({ id: card.id, allow: true });
  await eventually(() => board.agent.turns).toHaveLength(2);
  expect(board.agent.turns[1].index).toBe(1);
  expect(await board.rested(card)).toMatchObject({ attempts: 1, handoff: { summary: "allow_once" } });
});

test("cancelling the card answers its open request with `cancelled`", async () => {
  const answers = [];
  const work = async (turn) => void answers.push(await turn.permission(running("npm publish")));
  const board = await withProgram(work, { profile });
  const card = await board.runCard();
  await board.api.cancelCard({ id: card.id });
  await eventually(() => answers).toEqual(["cancelled"]);
});

test("steering waits for the answer to an open request", async () => {
  const patient = (turn) => turn.permission(running("npm publish")).then(() => turn.cancelled);
  const board = await withProgram(
    inPrompts(patient, (turn) => turn.complete(turn.prompt)),
    { profile },
  );
  const card = await board.runCard();
  await board.api.steerCard({ id: card.id, text: "Do not publish." });
  await question(board, card).toMatchObject({ kind: "permission" });
  await board.api.permitCard({ id: card.id, allow: false });
  expect((await board.rested(card)).handoff.summary).toContain("Do not publish.");
});
