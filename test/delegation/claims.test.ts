import { spawn } from "node:child_process";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { newToken, sha256 } from "../../lib/system/ids";
import { installation } from "../../lib/system/installation";
import { boardWithTokens, FORBIDDEN, job } from "../support/tokens";
import { VirtualClock } from "../support/virtual-clock";

const ENDED = { code: "wrong_state" };
const remote = (key, more = {}) => job(key, { profile: "remote", ...more });

async function boardWith(cards, { plan, clock } = {}) {
  const board = await boardWithTokens({ profiles: { remote: { external: true, lease: "60s" } } }, clock);
  const swarm = await board.start({ profile: "remote", cards, ...plan });
  const { token } = await board.as("worker");
  const clientOf = (secret) => createClient({ url: board.server.url, token: secret });
  return Object.assign(board, {
    swarm,
    workerToken: token,
    card: (index = 0) => board.api.getCard({ id: swarm.cards[index].id }),
    async claim(wait = 0) {
      const claim = await clientOf(token).claim({ profile: "remote", wait });
      const tell = (verb, input = {}) => clientOf(claim.run.token)[verb]({ id: claim.run.id, ...input });
      return claim && { ...claim, key: claim.briefing.card.key, tell };
    },
  });
}

test("cards are claimed in the ready order, under the same limits, and say that they wait for that", async () => {
  const board = await boardWith([remote("low"), remote("high", { priority: 5 }), remote("last", { after: "high" })], {
    plan: { workers: 1 },
  });
  expect((await board.card()).waitingOn.kind).toBe("claim");
  const first = await board.claim();
  expect(first.key).toBe("high");
  expect(await board.claim()).toBeNull();
  const next = board.claim(60);
  await first.tell("completeRun", { summary: "One." });
  await (await next).tell("completeRun");
  expect((await board.claim()).briefing.inputs).toMatchObject([{ from: "high", summary: "One." }]);
});

test("many workers at once never share a card, and the rest get 204", async () => {
  const board = await boardWith([remote("a"), remote("b"), remote("c")]);
  const claims = await Promise.all(Array.from({ length: 10 }, () => board.claim()));
  expect(claims.flatMap((claim) => claim?.key ?? []).sort()).toEqual(["a", "b", "c"]);
  const headers = { Authorization: `Bearer ${board.workerToken}` };
  const response = await fetch(`${board.server.url}/api/claims`, {
    method: "POST",
    headers,
    body: '{"profile":"remote"}',
  });
  expect(response.status).toBe(204);
});

test("a completion that is sent three times is recorded once", async () => {
  const board = await boardWith([remote("a")]);
  const { tell } = await board.claim();
  await Promise.all([tell("completeRun", { summary: "First." }), tell("completeRun", { summary: "First." })]);
  await tell("completeRun", { summary: "Later." });
  await expect(tell("failRun", { error: "No." })).rejects.toMatchObject(ENDED);
  expect(await board.card()).toMatchObject({ status: "done", handoff: { summary: "First." }, runs: [{}] });
});

test("heartbeats keep the lease, and a worker that outlives it is refused", async () => {
  const clock = new VirtualClock();
  const board = await boardWith([remote("a")], { clock });
  const late = await board.claim();
  await clock.advance(50_000);
  await late.tell("heartbeatRun", { activity: "Halfway" });
  // The transcript is written in real time, and that counts as a sign of life whenever it happens.
  await expect.poll(async () => JSON.stringify(await board.transcript(board.swarm.cards[0]))).toContain("Halfway");
  await clock.advance(50_000);
  expect(await board.card()).toMatchObject({ status: "running", activity: "Halfway" });
  await clock.advance(10_000);
  const second = await board.claim(60);
  await expect(late.tell("completeRun", { summary: "Late." })).rejects.toThrow("lost its lease");
  await expect(late.tell("heartbeatRun")).rejects.toMatchObject(ENDED);
  await second.tell("completeRun", { summary: "In time." });
  expect(await board.card()).toMatchObject({ attempts: 1, handoff: { summary: "In time." } });
});

test("a failure uses an attempt, and a cancel reaches the worker at its next heartbeat", async () => {
  const board = await boardWith([remote("a")]);
  await (await board.claim()).tell("failRun", { error: "No disk." });
  const { briefing, tell } = await board.claim(60);
  expect(briefing.attempts).toEqual([{ error: "No disk." }]);
  await board.api.cancelCard({ id: briefing.card.id });
  await expect(tell("heartbeatRun")).rejects.toMatchObject(ENDED);
});

test("a claim outlasts the server's restart", async () => {
  const board = await boardWith([remote("a")]);
  const { tell } = await board.claim();
  await board.restart();
  await tell("completeRun", { summary: "Kept." });
  expect(await board.card()).toMatchObject({ status: "done", runs: [{ outcome: "handed_off" }] });
});

test("so does one that the last release made, whose token does not name its run", async () => {
  const board = await boardWith([remote("a")]);
  const [{ run }, token] = [await board.claim(), newToken()];
  new Sqlite(board.server.runtime.home.database).exec(`update runs set token_hash = '${sha256(token)}'`).close();
  await board.restart();
  await createClient({ url: board.server.url, token }).completeRun({ id: run.id, summary: "Kept." });
  expect((await board.card()).status).toBe("done");
});

test("a worker cannot complete over children that it may be the only one to do, and their results outlast a restart", async () => {
  const board = await boardWith([remote("lead")]);
  const lead = await board.claim(60);
  await createClient({ url: board.server.url, token: lead.run.token }).delegate({ tasks: [remote("a")], wait: 0 });
  await expect(lead.tell("completeRun", { summary: "Led." })).rejects.toThrow(/Not recorded.* a has not ended/);
  await (await board.claim(60)).tell("completeRun", { summary: "answer of a" });
  await board.restart();
  await lead.tell("completeRun", { summary: "Led." });
  expect((await board.card()).handoff.summary).toMatch(/^Led\.[\s\S]*answer of a/);
});

test("only an external profile, a token's own boards and a run's own token will do", async () => {
  const board = await boardWith([remote("a"), remote("b")]);
  await board.api.createBoard({ name: "other" });
  const { api } = await board.as("worker", { boards: ["other"] });
  expect(await api.claim({ profile: "remote" })).toBeNull();
  await expect(api.claim({ profile: "echo" })).rejects.toThrow('"external: true"');
  await expect(api.claim({ profile: "remot" })).rejects.toThrow('Did you mean "remote"?');
  const [a, b] = [await board.claim(), await board.claim()];
  await expect(a.tell("completeRun", { id: b.run.id })).rejects.toMatchObject(FORBIDDEN);
  await expect(a.tell("completeRun", { artifacts: ["../x"] })).rejects.toMatchObject({ code: "bad_input" });
});

test("the example worker finishes a swarm", async () => {
  const board = await boardWith([remote("a"), remote("b", { after: "a" })]);
  const env = { MUSTER_URL: board.server.url, MUSTER_TOKEN: board.workerToken };
  const worker = spawn(process.execPath, [join(installation.examples, "external-worker.js")], { env });
  onTestFinished(() => void worker.kill());
  expect((await board.settled(board.swarm)).cards.map(({ handoff }) => handoff.summary)).toEqual([
    "2 words",
    "4 words",
  ]);
});
