import { expect, test } from "vitest";
import { MESSAGING } from "../../lib/board/message";
import { start } from "../support/board";
import { eventually } from "../support/server";
import { VirtualClock } from "../support/virtual-clock";
import { claimable, hybrid } from "./support";

const ONE_WORKER = { limits: { workers: 1 } };
const ask = (sender, to, wait = true) => sender.sendMessage({ to, text: "Which port?", wait });

test("a wait frees the only worker for the recipient, and gets it back before any new card", async () => {
  const board = await claimable(hybrid("a", "b", "c"), ONE_WORKER);
  const asking = ask(await board.next(), "b");
  const b = await board.next();
  expect(b.briefing.messages).toMatchObject([{ from: "a", wantsReply: true }]);
  await b.sendMessage({ to: "a", text: "8080" });
  expect((await board.card("a")).stage).toBe("waiting");
  await b.finish();
  expect(await asking).toMatchObject({ replied: true, received: [{ text: "8080" }], message: { state: "delivered" } });
  expect(await board.api.claim({ profile: "agent" })).toBeNull();
});

test("with one worker, the card that was asked runs ahead of others that are ready", async () => {
  const board = await claimable(hybrid("a", "b", "c"), ONE_WORKER);
  const asking = ask(await board.next(), "c");
  const second = await board.next();
  await second.finish();
  expect(second.briefing.card.key).toBe("c");
  expect(await asking).toMatchObject({ replied: false, text: '"c" ended without replying.' });
});

test("two cards hold a conversation with one worker", async () => {
  const board = await claimable(hybrid("a", "b"), ONE_WORKER);
  const a = await board.next();
  const first = ask(a, "b");
  const second = ask(await board.next(), "a");
  expect((await first).replied).toBe(true);
  await a.sendMessage({ to: "b", text: "Yours." });
  await a.finish();
  expect((await second).received).toMatchObject([{ text: "Yours." }]);
});

test("a wait frees the slot in a phase of one worker too", async () => {
  const { cards, topology } = hybrid("a", "b");
  const board = await claimable({ topology, phases: [{ workers: 1, cards }] });
  const asking = ask(await board.next(), "b");
  await (await board.next()).finish();
  expect((await asking).text).toContain("ended without replying");
});

test("a wait ends when its time is up, and a run's waits have an end together", async () => {
  const clock = new VirtualClock();
  const board = await claimable(hybrid("a", "b"), { clock });
  const a = await board.next();
  await expect(ask(a, "b", MESSAGING.longestWait + 1)).rejects.toThrow(`at most ${MESSAGING.longestWait} seconds`);
  for (let waited = 0; waited < MESSAGING.waitingPerRun; waited += MESSAGING.longestWait) {
    const asking = ask(a, "b", MESSAGING.longestWait);
    await board.waiting("a");
    await clock.advance(MESSAGING.longestWait * 1000);
    expect(await asking).toMatchObject({ replied: false, text: "Nothing came within 5 minutes." });
  }
  expect((await a.readMessages({ wait: true })).text).toContain("the 30 minutes that it may");
});

test.each([
  ["starts only after you end", hybrid("a", { key: "b", after: "a" })],
  [
    "starts only after you end",
    { topology: "hybrid", phases: ["a", "b"].map((key) => ({ cards: hybrid(key).cards })) },
  ],
  [
    "starts only after you end",
    { topology: "hybrid", phases: [{ mode: "sequential", cards: hybrid("a", "b").cards }] },
  ],
  ["starts only after you end", hybrid({ key: "a", owns: ["src"] }, { key: "b", owns: ["src/b.ts"] })],
  ["does not have you among its peers", hybrid("a", { key: "b", peers: [] })],
  ["has ended (done)", hybrid("a", { key: "b", status: "done" })],
])("nobody waits for a card that %s", async (reason, plan) => {
  const a = await (await claimable(plan)).next();
  expect((await ask(a, "b")).text).toBe(`No reply can come, because "b" ${reason}.`);
});

test("a question from a third card ends a wait, so that a ring cannot hold itself up", async () => {
  const board = await claimable(hybrid("a", "b", "c"));
  const [a, c] = [await board.next(), await board.next().then(board.next)];
  const asking = ask(a, "b");
  await board.waiting("a");
  const askingA = ask(c, "a");
  expect(await asking).toMatchObject({ replied: false, received: [{ from: "c", wantsReply: true }] });
  await a.sendMessage({ to: "c", text: "8080" });
  expect((await askingA).replied).toBe(true);
});

test("a card waits for any message out of its slot, and its swarm does not settle meanwhile", async () => {
  const board = await claimable(hybrid("a", "b"), ONE_WORKER);
  const reading = (await board.next()).readMessages({ wait: true });
  const b = await board.next();
  await b.sendMessage({ to: "a", text: "Ready." });
  await b.finish();
  expect((await reading).received).toMatchObject([{ text: "Ready." }]);
  expect((await board.api.getSwarm({ id: board.swarm.id })).status).toBe("running");
});

test("a swarm does not settle while a card waits for a reply from a draft", async () => {
  const clock = new VirtualClock();
  const board = await claimable(hybrid("a"), { clock });
  await board.api.addCard({ id: board.swarm.id, card: hybrid("b").cards[0], draft: true });
  const asking = ask(await board.next(), "b");
  await board.waiting("a");
  const { status } = await board.api.getSwarm({ id: board.swarm.id });
  await clock.advance(MESSAGING.usualWait * 1000);
  expect([status, (await asking).replied]).toEqual(["running", false]);
});

test("a caller that leaves its wait loses no message", async () => {
  const board = await claimable(hybrid("a", "b"), ONE_WORKER);
  const [a, leaving] = [await board.next(), new AbortController()];
  const asking = a.sendMessage({ to: "b", text: "Which port?", wait: true }, leaving.signal);
  const b = await board.next();
  leaving.abort();
  await expect(asking).rejects.toThrow("abort");
  await b.sendMessage({ to: "a", text: "8080" });
  await b.finish();
  expect((await a.readMessages({ wait: true })).received).toMatchObject([{ text: "8080" }]);
});

test("cancelling a card ends its wait, and tells its worker so", async () => {
  const board = await claimable(hybrid("a", "b"), ONE_WORKER);
  const asking = ask(await board.next(), "b").catch((error) => error);
  await board.waiting("a");
  await board.api.cancelCard({ id: board.idOf("a") });
  expect(await asking).toMatchObject({ code: "wrong_state" });
  await eventually(async () => (await board.card("a")).runs[0].outcome).toBe("cancelled");
});

test("a card keeps its files while it waits for a reply", async () => {
  const board = await claimable(hybrid({ key: "a", owns: ["src"] }, "b", { key: "rival", owns: ["src/x.ts"] }));
  const [a, b] = [await board.next(), await board.next()];
  const asking = ask(a, "b");
  await board.waiting("a");
  expect(await board.api.claim({ profile: "agent" })).toBeNull();
  await b.sendMessage({ to: "a", text: "8080" });
  expect((await asking).replied).toBe(true);
  await a.finish();
  expect((await board.next()).briefing.card.key).toBe("rival");
});

test("a parent and a child that own the same files can still ask each other", async () => {
  const board = await claimable(hybrid({ key: "lead", owns: ["src"] }), ONE_WORKER);
  const lead = await board.next();
  await lead.createCard({ card: { key: "kid", prompt: "Go.", owns: ["src/x.ts"] } });
  const first = ask(lead, "kid");
  const second = ask(await board.next(), "lead");
  expect((await first).replied).toBe(true);
  const third = ask(lead, "kid").catch((error) => error);
  expect((await second).replied).toBe(true);
  await board.api.cancelSwarm({ id: board.swarm.id });
  await third;
});

test("a claimed card that is waiting when the server restarts can wait again for its reply", async () => {
  const board = await claimable(hybrid("a", "b"), ONE_WORKER);
  const a = await board.next();
  const asking = ask(a, "b").catch((error) => error);
  const b = await board.next();
  await eventually(board.states).toEqual(["delivered"]);
  await board.restart();
  await asking;
  const reading = board.runAs(a.run).readMessages({ wait: true });
  await board.runAs(b.run).sendMessage({ to: "a", text: "8080" });
  await board.runAs(b.run).completeRun({ id: b.run.id });
  expect((await reading).received).toMatchObject([{ text: "8080" }]);
});

test("deleting the card that was asked ends the wait, and the swarm goes on", async () => {
  const board = await claimable(hybrid("a", "b"));
  const a = await board.next();
  const asking = ask(a, "b");
  await board.waiting("a");
  await board.api.deleteCard({ id: board.idOf("b") });
  expect(await asking).toMatchObject({ replied: false, text: '"b" was deleted without replying.' });
  await a.finish();
  expect((await board.settled(board.swarm)).status).toBe("done");
});

test("a message that is deleted with its recipient is not mistaken for the next, which takes its id", async () => {
  const board = await claimable(hybrid({ key: "a", priority: 2 }, { key: "b", priority: 1 }, "c"), ONE_WORKER);
  const a = await board.next();
  const letter = { to: "c", text: "Which port?", wait: true, idempotencyKey: "once" };
  const asking = a.sendMessage(letter);
  await board.waiting("a");
  const b = await board.next();
  await board.api.addCard({ id: board.swarm.id, card: hybrid("d").cards[0] });
  await board.api.deleteCard({ id: board.idOf("c") });
  await b.sendMessage({ to: "d", text: "Between us." });
  await b.finish();
  expect((await asking).message).toMatchObject({ text: "Which port?" });
  await expect(a.sendMessage(letter)).rejects.toThrow('"c" has been deleted');
});

test("a sender is told if the recipient is deleted in the commit that stores the message", async () => {
  const swarm = await start({ ...hybrid({ key: "a", run: "true" }, { key: "b", run: "true" }), workers: 1 });
  const sending = swarm.job("a").peers.send({ to: "b", text: "Which port?" });
  const deleting = new Promise(process.nextTick).then(() => swarm.do("deleteCard", "b"));
  await expect(sending).rejects.toThrow('"b" has been deleted');
  await deleting;
});

test("a wait keeps no slot if the card that was asked is cancelled and retried in one commit", async () => {
  const swarm = await start({ ...hybrid({ key: "a", run: "true" }, { key: "b", run: "true" }), workers: 2 });
  const { peers, children } = swarm.job("a");
  const { toId } = await peers.send({ to: "b", text: "Which port?", wait: 60 });
  const waiting = peers.waitForReply(toId, 60);
  await swarm.board.settle();
  await Promise.all([swarm.do("cancelCard", "b"), swarm.do("retrySwarm")]);
  expect([children.isWaiting(), (await swarm.card("a")).stage]).toEqual([true, "waiting"]);
  await swarm.board.pass(60);
  expect(await waiting).toContain("Nothing came");
});

test("a card that gives up a wait and hands off is not checked until a worker is free", async () => {
  const board = await claimable(hybrid({ key: "a", check: "true" }, "b"), ONE_WORKER);
  const [a, leaving] = [await board.next(), new AbortController()];
  const asking = a.sendMessage({ to: "b", text: "Which port?", wait: true }, leaving.signal);
  const b = await board.next();
  leaving.abort();
  await expect(asking).rejects.toThrow("abort");
  await eventually(() => board.server.runtime.store.runs.get(a.run.id).awaits).toEqual([]);
  const finishing = a.finish();
  await eventually(async () => (await board.card("a")).activity).toBe("Waiting for a free worker");
  await b.finish();
  await finishing;
  expect((await board.settled(board.swarm)).status).toBe("done");
});
