import { expect, onTestFinished, test } from "vitest";
import { DISPATCHER, OWNER } from "../../lib/board/event";
import { pauseSwarm } from "../../lib/board/swarm";
import { GuestWriter } from "../../lib/dispatcher/guest-writer";
import { shelve } from "../../lib/operations/shelf";
import { cancelWhole } from "../../lib/operations/swarms";
import { SecondWriter } from "../../lib/store/second-writer";
import { card, cards, start } from "../support/board";

const PLAN = { workers: 1, phases: [{ name: "All", onFailure: "continue", cards: cards("c", 300) }] };

/** Cancels the swarm as another thread would. `beforeTurn` gets the number of cards that are cancelled by then. */
function cancelAsGuest({ id, board }, beforeTurn = () => {}, check = () => {}) {
  const { dispatcher, store } = board.runtime;
  const guest = new GuestWriter(dispatcher, store, OWNER);
  const writer = new SecondWriter(board.home.database, {
    takeTurn() {
      beforeTurn(store.swarms.countCards(id).cancelled);
      guest.takeTurn();
    },
    endTurn: () => guest.endTurn(),
    hold: (swarmId) => guest.hold(swarmId),
    committed(facts) {
      dispatcher.applied(facts, OWNER);
      dispatcher.committed(facts);
    },
  });
  onTestFinished(() => writer.store.close());
  try {
    writer.change(OWNER, board.clock.now.bind(board.clock), (tx) => {
      const swarm = tx.store.swarms.get(id);
      check(swarm);
      cancelWhole(tx, swarm);
    });
  } finally {
    guest.release();
  }
}

test("many cards are cancelled from the end, and what is cut short leaves a swarm that goes on", async () => {
  const swarm = await start(PLAN);
  const die = (cancelled) => {
    if (cancelled === 50) throw new Error("Killed.");
  };
  expect(() => cancelAsGuest(swarm, die)).toThrow("Killed.");
  await swarm.finish("c1");
  const { status, cards } = await swarm.result();
  expect([status, swarm.running()]).toEqual(["running", ["c2"]]);
  expect(cards.findIndex((card) => card.status === "cancelled")).toBe(250);

  cancelAsGuest(swarm);
  expect(await swarm.result()).toMatchObject({ status: "cancelled", counts: { done: 1, cancelled: 299 } });
});

test("a cancel that is cut short opens no phase, even if an earlier one has the newest card", async () => {
  const first = { name: "First", onFailure: "continue", cards: cards("a", 1) };
  const swarm = await start({ phases: [first, { name: "Second", cards: cards("b", 300) }] });
  await swarm.board.api.addCard({ id: swarm.id, card: { key: "late", phase: "First", run: "true" } });
  await swarm.finish("a1");
  const die = (cancelled) => {
    if (cancelled === 51) throw new Error("Killed.");
  };
  expect(() => cancelAsGuest(swarm, die)).toThrow("Killed.");
  await swarm.board.settle();
  expect(swarm.started()).toEqual(["a1", "late"]);
});

test("no card is changed on the strength of a check that another change has overtaken", async () => {
  const swarm = await start(PLAN);
  const { dispatcher } = swarm.board.runtime;
  const check = (read) => {
    if (read.status === "paused") throw new Error("It is paused.");
    void dispatcher.change(OWNER, (tx) => tx.changeSwarm(pauseSwarm(read)));
    dispatcher.commits.resume();
  };
  expect(() => cancelAsGuest(swarm, undefined, check)).toThrow("It is paused.");
  expect((await swarm.result()).counts.cancelled).toBe(0);
});

test("a caller's change to a held swarm waits for its release, and holds up no other", async () => {
  const swarm = await start({ cards: cards("c", 1) });
  const { api, runtime } = swarm.board;
  const other = await swarm.board.start({ cards: cards("d", 1) });
  const guest = new GuestWriter(runtime.dispatcher, runtime.store, OWNER);
  guest.hold(swarm.id);
  const pausing = api.pauseSwarm({ id: swarm.id });
  await api.pauseSwarm({ id: other.id });
  expect([await swarm.status(), await other.status()]).toEqual(["running", "paused"]);
  guest.release();
  expect((await pausing).status).toBe("paused");
});

test("retention waits for a held swarm too", async () => {
  const swarm = await start({ cards: cards("c", 1) });
  await swarm.finish("c1");
  const { dispatcher, store } = swarm.board.runtime;
  const guest = new GuestWriter(dispatcher, store, OWNER);
  guest.hold(swarm.id);
  const shelving = dispatcher.change(DISPATCHER, (tx) => shelve(tx, swarm.id, swarm.board.runtime));
  await swarm.board.settle();
  expect(store.swarms.get(swarm.id).shelvedAt).toBeNull();
  guest.release();
  await shelving;
  expect(store.swarms.get(swarm.id).shelvedAt).not.toBeNull();
});

test("a change to a phase has the scheduler look only at the cards that wait for no other", async () => {
  const swarm = await start({ cards: [card("first"), ...cards("c", 300, { after: ["first"] })] });
  const { graph } = swarm.board.runtime.dispatcher.scheduler;
  graph.updatePhase(graph.swarms.get(swarm.id).phases[0].phase);
  expect([...graph.touched].map((node) => node.card.key)).toEqual(["first"]);
});

test("a parent is never left without its children when many cards are cancelled", async () => {
  const swarm = await start({ workers: 1, cards: cards("c", 300) }, { profiles: { helper: { command: "true" } } });
  const { children } = swarm.job("c1");
  await children.add({
    mode: "parallel",
    tasks: [{ key: "task", prompt: "Help.", profile: "helper", after: [], path: [] }],
  });
  const waiting = children.waitFor().catch(() => "stopped");
  await swarm.board.settle();
  const task = () => children.list()[0].status;
  const seen = new Set();
  cancelAsGuest(swarm, () => seen.add(task()));
  expect([[...seen], task(), await waiting]).toEqual([["running"], "cancelled", "stopped"]);
});

test("nothing starts in a swarm that is being cancelled, and what happens to it meanwhile is kept", async () => {
  const swarm = await start(PLAN);
  const { dispatcher, store } = swarm.board.runtime;
  const [first, { run }] = [swarm.idOf("c1"), swarm.job("c1")];
  cancelAsGuest(swarm, (cancelled) => {
    if (cancelled === 0 || store.cards.isOver(first)) return;
    void dispatcher.commits.submit(DISPATCHER, (tx) => {
      tx.endRun(run, { kind: "failed", error: "It broke." });
      tx.changeCard({ next: { ...store.cards.get(first), status: "failed" }, type: "card.failed" });
    });
    dispatcher.commits.resume();
  });
  expect(await swarm.result()).toMatchObject({ status: "cancelled", counts: { failed: 1, cancelled: 299 } });
  expect(swarm.started()).toEqual(["c1"]);
  const { events } = await swarm.board.api.listEvents({ swarm: swarm.id, type: ["card.cancelled"], limit: 500 });
  expect(events.map(({ actor }) => actor)).toEqual(Array(299).fill(OWNER));
});

test("a swarm that was held for a change is judged when that has ended", async () => {
  const swarm = await start({ cards: cards("c", 1) });
  const guest = new GuestWriter(swarm.board.runtime.dispatcher, swarm.board.runtime.store, OWNER);
  guest.hold(swarm.id);
  await swarm.finish("c1");
  expect(await swarm.status()).toBe("running");
  guest.release();
  await swarm.board.settle();
  expect(await swarm.status()).toBe("done");
});
