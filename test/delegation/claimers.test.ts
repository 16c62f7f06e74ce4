import { mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { withAgent } from "../support/agents";
import { complete } from "../support/model-server";
import { eventually } from "../support/server";
import { FORBIDDEN, job, withTokens } from "../support/tokens";
import { VirtualClock } from "../support/virtual-clock";

const REVOKED = { code: "unauthenticated" };
const EXTERNAL = { external: true, lease: "1h" };
const remote = (key) => job(key, { profile: "remote" });

async function boardWith(cards, { plan, limits } = {}) {
  const profiles = { remote: EXTERNAL, other: EXTERNAL, echo: { command: "echo done" } };
  const more = { profile: { tools: [] }, profiles, limits, delegation: { maxDepth: 3 } };
  const board = withTokens(await withAgent(() => complete("Done."), more));
  const swarm = await board.start({ cards, ...plan });
  return Object.assign(board, {
    swarm,
    card: (id = swarm.cards[0].id) => board.api.getCard({ id }),
    write: (name) => writeFileSync(join(board.dir, name), "text"),
    async claim({ api }, profile = "remote") {
      const { run } = await api.claim({ profile, wait: 60 });
      const own = createClient({ url: board.server.url, token: run.token });
      return { ...own, run, finish: (handoff) => own.completeRun({ id: run.id, ...handoff }) };
    },
  });
}

test("a run and its descendants use only the profiles of the token that claimed it, whoever claims them", async () => {
  const board = await boardWith([remote("a")]);
  const parent = await board.claim(await board.as("worker", { profiles: ["remote", "other"] }));
  const refuseEcho = async (run) => {
    expect((await run.describeDelegation({})).description).not.toContain("echo");
    await expect(run.createCard({ card: job("x") })).rejects.toThrow("no profile that you can delegate to");
    await expect(run.createSwarm({ plan: { cards: [job("x")] } })).rejects.toThrow("no profile that you can");
    await expect(run.createCard({ card: { ...remote("x"), review: "echo" } })).rejects.toThrow("to review with");
    await run.createCard({ card: job("child", { profile: "other" }) });
  };
  await refuseEcho(parent);
  await refuseEcho(await board.claim(board, "other"));
  const grandchild = await board.claim(await board.as("worker"), "other");
  expect((await grandchild.describeDelegation({})).description).not.toContain("echo");
});

test("what a claimed run delegates is spent from its claimer's daily budget", async () => {
  const board = await boardWith([remote("a"), remote("b")]);
  const rich = await board.as("worker", { dailyBudget: { tokens: 1_000_000 } });
  const card = { prompt: "Think.", profile: "agent" };
  expect((await (await board.claim(rich)).createCard({ card, wait: 60 })).status).toBe("done");
  expect((await rich.api.getMe({})).scope.dailyBudget.spentTokens).toBeGreaterThan(0);

  const poor = await board.as("worker", { dailyBudget: { tokens: 10 } });
  const { id } = await (await board.claim(poor)).createCard({ card });
  expect((await board.rested({ id })).waitingOn.text).toContain(`The daily budget of the token "${poor.name}"`);
});

test("a claimer and its runs share one rate", async () => {
  const board = await boardWith([remote("a"), remote("b")], { limits: { requestsPerMinute: 4 } });
  board.clock = new VirtualClock();
  await board.restart();
  const worker = await board.as("worker");
  const [a, b] = [await board.claim(worker), await board.claim(worker)];
  await Promise.all([a.getMe({}), b.getMe({})]);
  for (const api of [a, b, worker.api]) await expect(api.getMe({})).rejects.toMatchObject({ code: "too_many" });
});

test("revoking a token ends its runs at no cost, with their tokens, their waits and their children", async () => {
  const board = await boardWith([remote("a"), remote("b"), remote("c")]);
  const [worker, another] = [await board.as("worker"), await board.as("worker")];
  const [a, b, c] = [await board.claim(worker), await board.claim(worker), await board.claim(another)];
  await b.finish();
  const child = await a.createCard({ card: job("child", { profile: "other" }) });
  const waiting = a.getCard({ id: child.id, wait: 600 }).catch((error) => error);
  await eventually(async () => (await board.card()).stage).toBe("waiting");

  await board.api.revokeToken({ name: worker.name });
  expect(await waiting).toBeInstanceOf(Error);
  for (const ask of [a.getMe({}), a.finish(), b.finish()].map((each) => each.catch((error) => error)))
    expect(await ask).toMatchObject(REVOKED);
  await eventually(async () => (await board.card()).status).toBe("queued");
  expect((await board.card()).runs).toMatchObject([
    { outcome: "interrupted", detail: expect.stringContaining("revoked") },
  ]);
  expect((await board.card(child.id)).status).toBe("cancelled");
  await c.finish();
  expect((await board.claim(another)).run.attempt).toBe(1);
});

test("at /mcp, a claim gives nothing once its run has ended or its claimer is revoked", async () => {
  const board = await boardWith([remote("a"), remote("b")], { plan: { topology: "hybrid" } });
  const [worker, another] = [await board.as("worker"), await board.as("worker")];
  const tool = async (name, { run }, input) => {
    const params = { name, arguments: { claim: `${run.id}.${run.token}`, ...input } };
    const response = await fetch(`${board.server.url}/mcp`, {
      method: "POST",
      headers: {
        Authorization: `Bearer ${another.token}`,
        "Content-Type": "application/json",
        Accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
    });
    return response.text();
  };
  const [a, b] = [await board.claim(worker), await board.claim(worker)];
  await a.finish();
  expect(await tool("notes", a, { add: "Too late." })).toContain("This run has ended");
  await board.api.revokeToken({ name: worker.name });
  expect(await tool("complete", b, {})).toContain("That is not a valid claim");
  expect((await board.api.listNotes({ id: board.swarm.id })).notes).toEqual([]);
});

test("an external worker hands off and sends only files that were written since its claim", async () => {
  const board = await boardWith([remote("a"), remote("b")], { plan: { topology: "hybrid" } });
  for (const name of ["private.txt", "draft.txt"]) board.write(name);
  const worker = await board.as("worker", { profiles: ["remote"] });
  const a = await board.claim(worker);
  await board.restart();
  const { completeRun, sendMessage } = createClient({ url: board.server.url, token: a.run.token });
  symlinkSync("private.txt", join(board.dir, "link.txt"));
  const words = "is not a file that was written in the workspace since the claim";
  for (const path of ["private.txt", "link.txt", "absent.txt", board.home.config, join(board.home.root, "absent")]) {
    await expect(completeRun({ id: a.run.id, artifacts: [path] })).rejects.toThrow(words);
    await expect(sendMessage({ to: "b", text: "Look.", artifact: path })).rejects.toThrow(words);
  }
  board.write("report.txt");
  mkdirSync(join(board.dir, "out"));
  renameSync(join(board.dir, "draft.txt"), join(board.dir, "out", "final.txt"));
  await completeRun({ id: a.run.id, artifacts: ["report.txt", "out/final.txt"] });
  expect((await board.card()).handoff.artifacts).toHaveLength(2);
  await (await board.claim(board)).finish({ artifacts: ["private.txt"] });
});

test("a run cannot give a child a sandbox setting", async () => {
  const board = await boardWith([remote("a")]);
  const run = await board.claim(board);
  const card = job("x", { sandbox: false });
  await expect(run.createCard({ card })).rejects.toMatchObject(FORBIDDEN);
  await expect(run.createSwarm({ plan: { cards: [card] } })).rejects.toMatchObject(FORBIDDEN);
  await expect(run.createSwarm({ plan: { sandbox: false, cards: [job("x")] } })).rejects.toThrow('"sandbox"');
  await expect(run.delegate({ tasks: [card] })).rejects.toThrow("sandbox");
});
