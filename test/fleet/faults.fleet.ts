import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { eventually, living, until } from "../support/server";
import { historyOf, ownTemporal, serveFleet } from "./support";

/** It leaves its process id in `started`, and hands off the name of its machine once there is a file `go`. */
const HELD = {
  command: `echo $$ >> started; ${until("go")}; echo >> finished; echo "$MACHINE"`,
  env: ["MACHINE"],
  attempts: 2,
};

async function holdOneCard(temporal, workerOptions = () => ({})) {
  const board = await serveFleet({ temporal, profiles: { far: HELD } });
  const addWorker = (name, more) => board.addWorker(name, { env: { MACHINE: name }, ...more });
  const worker = await addWorker("first", await workerOptions(board));
  const { id } = (await board.start({ cards: [{ key: "a", prompt: "Go.", profile: "far" }] })).cards[0];
  const [pid] = await board.user.pids("started");
  const card = (wait) => board.api.getCard({ id, wait });
  return { board, user: board.user, worker, addWorker, pid, id, card, rested: () => card(80) };
}

/** A way to the board that the test can cut. */
async function cable(board) {
  const sockets = new Set();
  const state = { isCut: false };
  const server = createServer((near) => {
    if (state.isCut) return near.destroy();
    const far = connect(Number(new URL(board.url).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    state.isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => void server.close(cut()));
  return { url: `http://127.0.0.1:${server.address().port}`, cut, mend: () => Object.assign(state, { isCut: false }) };
}

test("a killed worker's card runs elsewhere, and uses no attempt", async () => {
  const { board, user, worker, addWorker, pid, rested } = await holdOneCard({ heartbeat: 8 });
  await addWorker("second");
  worker.child.kill("SIGKILL");
  await user.lines("started", 2);
  expect(await living([pid])).toEqual([]);
  user.write("go");
  expect(await rested()).toMatchObject({
    attempts: 1,
    machine: "second",
    handoff: { summary: "second" },
    runs: [
      { machine: "first", outcome: "interrupted", detail: "Its machine, first, was silent for 8 seconds." },
      { outcome: "handed_off" },
    ],
  });
  await eventually(async () => (await board.api.getStatus({})).machines).toMatchObject([{ name: "second" }]);
});

test("a command with one attempt waits for a person when its machine's token is revoked, and gets a clean folder", async () => {
  const command = `echo line >> log; echo "$MUSTER_TOKEN" >> $DIR/started; ${until("$DIR/go")}; cat log`;
  const profiles = { far: { command, env: ["DIR"] }, other: { command: "true" } };
  const board = await serveFleet({ temporal: { heartbeat: 8 }, profiles });
  const { user, api, url } = board;
  const { token } = await api.createToken({ name: "narrow", role: "worker", profiles: ["far"] });
  const worker = await board.addWorker("one", { token, env: { DIR: user.dir } });
  const swarm = await board.start({ workspace: "scratch", cards: [{ prompt: "Go.", profile: "far" }] });
  const run = createClient({ url, token: (await user.lines("started"))[0] });
  await expect(run.createCard({ card: { prompt: "Go.", profile: "other" } })).rejects.toThrow(
    "no profile that you can",
  );

  await api.revokeToken({ name: "narrow" });
  await expect(run.getMe({})).rejects.toMatchObject({ code: "unauthenticated" });
  expect((await board.settled(swarm)).cards[0].waitingOn.text).toMatch(/cut short.*was revoked.*in an empty folder/);
  await worker.ended;
  user.write("go");
  const next = await api.createToken({ name: "next", role: "worker" });
  worker.user.muster(worker.child.spawnargs.slice(2), { env: { MUSTER_TOKEN: next.token } });
  await api.retrySwarm({ id: swarm.id });
  expect((await board.settled(swarm)).cards).toMatchObject([{ attempts: 1, handoff: { summary: "line" } }]);
});

test("a worker that wakes late has its result refused, and serves again", async () => {
  const { board, user, worker, addWorker, rested } = await holdOneCard({ heartbeat: 8 });
  const second = await addWorker("second");
  worker.child.kill("SIGSTOP");
  await user.lines("started", 2);
  user.write("go");
  await user.lines("finished", 2);
  await rested();
  second.child.kill("SIGTERM");
  await second.ended;
  worker.child.kill("SIGCONT");
  expect(await board.runCard({ prompt: "Go.", profile: "far" })).toMatchObject({ machine: "first", status: "done" });
  const card = await rested();
  expect(card).toMatchObject({ attempts: 1, handoff: { summary: "second" } });
  // Temporal may hand the next run to a request that the frozen worker left open. Nobody claims that one.
  expect(card.runs.filter(({ machine }) => machine)).toMatchObject([
    { machine: "first", outcome: "interrupted" },
    { machine: "second", outcome: "handed_off" },
  ]);
});

test("a worker that is cut off from the board stops its work by itself", async () => {
  const line = {};
  const { user, pid, card, rested } = await holdOneCard({ heartbeat: 8 }, async (board) => {
    Object.assign(line, await cable(board));
    return { url: line.url };
  });
  line.cut();
  await eventually(() => living([pid])).toEqual([]);
  await eventually(async () => (await card()).waitingOn?.text).toContain("No worker serves");
  user.write("go");
  line.mend();
  expect(await rested()).toMatchObject({ status: "done", attempts: 1 });
  expect(await user.lines("finished")).toHaveLength(1);
});

test.each(["SIGKILL", "SIGTERM"])(
  "a command that ends while the board is down after %s is not run again",
  async (signal) => {
    const { board, user, rested } = await holdOneCard();
    await board.kill(signal);
    user.write("go");
    await user.lines("finished");
    await board.comeBack();
    expect(await rested()).toMatchObject({ handoff: { summary: "first" }, runs: [{ outcome: "handed_off" }] });
    expect(await user.lines("started")).toHaveLength(1);
  },
);

test("a finished result is kept for a board that is down for longer than the heartbeat, and a background host leaves it be", async () => {
  const { board, user, rested } = await holdOneCard({ heartbeat: 8 });
  const other = await board.start({ cards: [{ prompt: "Go.", profile: "far" }], dir: `${user.root}` });
  await eventually(async () => (await board.api.getSwarm({ id: other.id })).cards[0].machine).toBe("first");
  const [unfinished] = await user.pids("../started");
  await board.kill();
  user.write("go");
  const { stdout } = await user.run({ cards: [{ prompt: "Go.", profile: "far" }] }, "--detach", "--json").ended;
  const late = JSON.parse(stdout);
  expect(late.cards[0].waitingOn.text).toContain("machines reach only `muster serve`");
  await user.muster(["cancel", late.id]).ended;
  await eventually(() => user.holder()).toBeUndefined();
  await eventually(() => living([unfinished])).toEqual([]);
  user.write("../go");
  await board.comeBack();
  expect((await rested()).runs).toMatchObject([{ outcome: "handed_off" }]);
  expect((await board.settled(other)).cards).toMatchObject([{ status: "done", attempts: 1 }]);
});

test("a check goes on at the same machine after a restart of the board", async () => {
  const board = await serveFleet({ profiles: { far: { command: "echo >> $LOG/worked; touch made", env: ["LOG"] } } });
  await board.addWorker("first", { env: { LOG: board.user.dir } });
  const check = `echo >> $LOG/checking; ${until("$LOG/go")}; test -e made`;
  const swarm = await board.start({ workspace: "scratch", cards: [{ prompt: "Go.", profile: "far", check }] });
  await board.user.lines("checking");
  await board.kill("SIGTERM");
  await board.comeBack();
  await board.user.lines("checking", 2);
  board.user.write("go");
  expect((await board.settled(swarm)).cards).toMatchObject([{ status: "done", verifiedBy: ["check"] }]);
  expect(await board.user.lines("worked")).toHaveLength(1);
});

test("a command with one attempt is not run again unasked when its machine is lost during the check", async () => {
  const far = { command: "echo >> $LOG/worked; touch made", env: ["LOG"] };
  const board = await serveFleet({ temporal: { heartbeat: 8 }, profiles: { far } });
  const addWorker = (name) => board.addWorker(name, { env: { LOG: board.user.dir } });
  const first = await addWorker("first");
  const check = `echo >> $LOG/checking; ${until("$LOG/go")}; test -e made`;
  const swarm = await board.start({ workspace: "scratch", cards: [{ prompt: "Go.", profile: "far", check }] });
  await board.user.lines("checking");
  await addWorker("second");
  first.child.kill("SIGKILL");
  const [card] = (await board.settled(swarm)).cards;
  expect([card.status, card.waitingOn.text]).toEqual(["blocked", expect.stringContaining("only on that machine")]);
  expect(await board.user.lines("worked")).toHaveLength(1);
  board.user.write("go");
  await board.api.retryCard({ id: card.id });
  expect((await board.settled(swarm)).cards).toMatchObject([{ status: "done", machine: "second" }]);
});

test("a run outlives Temporal, and the next waits for it and says so", async () => {
  const temporal = await ownTemporal();
  const { board, user, rested } = await holdOneCard({ address: temporal.address });
  await temporal.kill();
  user.write("go");
  expect((await rested()).runs).toMatchObject([{ outcome: "handed_off" }]);
  const next = await board.start({ cards: [{ prompt: "Go.", profile: "far" }] });
  await eventually(async () => (await board.api.getSwarm({ id: next.id })).cards[0].activity).toContain(
    `Temporal at ${temporal.address} cannot be used`,
  );
  await temporal.start();
  expect((await board.settled(next)).cards).toMatchObject([{ status: "done", attempts: 1 }]);
  expect(await user.lines("started")).toHaveLength(2);
});

test("SIGTERM lets a run finish and takes no other", async () => {
  const { board, user, worker, rested } = await holdOneCard();
  worker.child.kill("SIGTERM");
  await eventually(async () => (await board.api.getStatus({})).machines).toMatchObject([{ draining: true, busy: 1 }]);
  const next = await board.start({ cards: [{ prompt: "Go.", profile: "far" }] });
  user.write("go");
  expect((await worker.ended).code).toBe(0);
  expect((await rested()).runs).toMatchObject([{ outcome: "handed_off" }]);
  expect((await board.api.getStatus({})).machines).toEqual([]);
  expect((await board.api.getSwarm({ id: next.id })).cards).toMatchObject([
    { attempts: 0, waitingOn: { kind: "queue" } },
  ]);
});

test("a worker whose time to drain is up hands its runs back", async () => {
  const { worker, pid, card } = await holdOneCard({}, () => ({ args: ["--drain", "0.1"] }));
  worker.child.kill("SIGTERM");
  expect((await worker.ended).code).toBe(0);
  expect(await living([pid])).toEqual([]);
  expect(await card()).toMatchObject({
    status: "queued",
    runs: [{ outcome: "interrupted", detail: expect.stringContaining("was shut down") }],
  });
});

test("a run is claimed once, its line takes no other caller, and Temporal knows only its id", async () => {
  const { board, user, card, rested } = await holdOneCard();
  const [{ id }] = (await card()).runs;
  const [{ id: machine }] = (await board.api.getStatus({})).machines;
  await expect(board.api.claimRun({ id, machine })).rejects.toMatchObject({ code: "wrong_state" });
  await expect(board.api.takeOrders({ id, machine, token: "guess" })).rejects.toMatchObject({ code: "forbidden" });
  user.write("go");
  await rested();
  await expect(board.api.claimRun({ id, machine })).rejects.toMatchObject({ code: "wrong_state" });
  await eventually(() => historyOf(id)).toContain("WORKFLOW_EXECUTION_COMPLETED");
  const payloads = [...historyOf(id).matchAll(/"data":("(?:[^"\\]|\\.)*")/g)].map(([, text]) =>
    JSON.parse(JSON.parse(text)),
  );
  expect(payloads).toEqual([[id]]);
});
