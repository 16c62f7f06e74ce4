import fc from "fast-check";
import { expect, test } from "vitest";
import { card, openBoard } from "../support/board";

const limit = fc.option(fc.integer({ min: 1, max: 3 }), { nil: undefined });

const phases = fc.array(
  fc.record({
    mode: fc.constantFrom("parallel", "sequential"),
    workers: limit,
    barrier: fc.boolean(),
    onFailure: fc.constantFrom("stop", "continue"),
    links: fc.array(fc.array(fc.nat(), { maxLength: 2 }), { minLength: 1, maxLength: 4 }),
  }),
  { minLength: 1, maxLength: 3 },
);

const moves = fc.array(fc.tuple(fc.constantFrom("finish", "finish", "fail", "cancel", "retry", "restart"), fc.nat()), {
  minLength: 8,
  maxLength: 20,
});

/** Each card waits only for cards written before it, so the plan has no cycle. */
function planOf(shapes, workers) {
  let made = 0;
  const cardOf = (links) => {
    const after = made === 0 ? [] : links.map((link) => `c${link % made}`);
    return card(`c${made++}`, { after });
  };
  return { workers, phases: shapes.map(({ links, ...phase }) => ({ ...phase, cards: links.map(cardOf) })) };
}

/** Judges a result by the written rules alone, sharing no code with the scheduler. */
function expectRulesToHold({ phases, cards, workers, status }) {
  const byKey = new Map(cards.map((each) => [each.key, each]));
  const isDone = (key) => byKey.get(key).status === "done";
  const isLost = (each) =>
    each.status === "failed" ||
    each.status === "cancelled" ||
    (each.status === "queued" && each.after.some((key) => isLost(byKey.get(key))));
  const running = cards.filter((each) => each.status === "running");
  expect(running.length).toBeLessThanOrEqual(workers.limit);
  if (running.length === 0) expect(status).not.toBe("running");

  let earlierComplete = true;
  let previousOpen = true;
  for (const phase of phases) {
    const own = cards.filter((each) => each.phase === phase.name);
    const isSettled = (each) => each.status === "done" || (phase.onFailure === "continue" && isLost(each));
    const open = phase.status !== "waiting";
    const room = phase.mode === "sequential" ? 1 : (phase.workers ?? Number.POSITIVE_INFINITY);
    const busy = own.filter((each) => each.status === "running").length;
    expect(busy).toBeLessThanOrEqual(room);
    if (phase.barrier ? earlierComplete : previousOpen) expect(open).toBe(true);

    for (const [index, each] of own.entries()) {
      const inTurn = phase.mode === "parallel" || own.slice(0, index).every(isSettled);
      const due = open && each.after.every(isDone);
      if (each.status === "running" || each.status === "done") expect(due).toBe(true);
      if (each.status !== "queued") continue;
      expect(each.waitingOn.text).not.toBe("");
      expect(due && inTurn && busy < room && running.length < workers.limit, `${each.key} could run`).toBe(false);
    }
    earlierComplete &&= open && own.every(isSettled);
    previousOpen = open;
  }
  expect(status === "done").toBe(earlierComplete);
}

test("on random plans under random events, order and limits hold, no slot idles, and retries finish the swarm", async () => {
  const board = await openBoard({ limits: { workers: 4 } });
  const property = fc.asyncProperty(phases, limit, moves, async (shapes, workers, script) => {
    const swarm = await board.start(planOf(shapes, workers));
    for (const [move, choice] of script) {
      const { cards } = await swarm.result();
      const wanted = { retry: ["failed", "cancelled"], cancel: ["queued", "running"] }[move] ?? ["running"];
      const candidates = cards.filter(({ status }) => wanted.includes(status));
      const key = candidates[choice % candidates.length]?.key;
      if (move === "restart") await board.restartAndRetry();
      else if (key && (move === "finish" || move === "fail")) await swarm[move](key);
      else if (key) await swarm.do(`${move}Card`, key);
      expectRulesToHold(await swarm.result());
    }
    const { counts } = await swarm.result();
    if (counts.failed + counts.cancelled > 0) await swarm.do("retrySwarm");
    await swarm.finishAll();
    expect((await swarm.result()).cards.every(({ status }) => status === "done")).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
