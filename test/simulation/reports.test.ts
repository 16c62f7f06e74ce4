import { expect, onTestFinished, test } from "vitest";
import { Dice } from "./dice";
import { Moves } from "./moves";
import { rivalsOf } from "./order";
import { randomConfig } from "./plans";
import { openStage } from "./stage";
import { World } from "./world";

const slotsHeld = (runs, isCounted) => runs.filter((run) => !run.awaits && isCounted(run.card)).length;
const isFull = (limit, held) => Boolean(limit) && held >= limit;

/** For each cause, what the referee must have seen at every moment that is put down to it. */
const SEEN = {
  paused: ({ swarm }) => swarm.status === "paused" || swarm.status === "cancelled",
  review: ({ status }) => status === "review" || status === "done",
  person: ({ status }) => ["draft", "blocked", "failed", "cancelled"].includes(status),
  retry: ({ notBefore }) => notBefore !== null,
  deferred: ({ notBefore }) => notBefore !== null,
  swarm_limit: ({ swarm }, { runs }) =>
    isFull(
      swarm.workers,
      slotsHeld(runs, (other) => other.swarm === swarm),
    ),
  phase_limit: ({ phase }, { runs }) =>
    isFull(
      phase.workers,
      slotsHeld(runs, (other) => other.phase === phase),
    ),
  owns: (card, board) =>
    card.conflict === "sent_back" || rivalsOf(card, board).some(({ run, step }) => run || step !== "work"),
};

/** While one of these holds, a free worker would not have helped, and no limit on workers is to blame. */
function couldUseWorker(card, board, isOff) {
  const isTaken = rivalsOf(card, board).some(({ swarm, run }) => swarm === card.swarm && run && !run.awaits);
  return !isOff && !isTaken && card.status === "queued" && card.swarm.status !== "paused";
}

/** Plays a seed, and gives the board as the referee saw it in each second. */
async function record(seed, world) {
  const dice = new Dice(seed);
  const moves = new Moves(world, dice, () => {});
  const seconds = [];
  async function pass(isOff) {
    seconds.push({ at: world.clock.now(), board: world.board, isOff });
    await world.pass(1);
  }
  world.configure(randomConfig(dice, 0));
  world.boot();
  moves.submit();
  for (let step = 0; step < 50; step++) {
    await world.settle();
    await pass(false);
    if (dice.chance(0.05)) {
      world.kill();
      await pass(true);
      world.boot();
    } else if (dice.chance(0.15) && world.board.swarms.length > 0) {
      const { id, status } = dice.pick(world.board.swarms);
      void world.call(status === "paused" ? "resumeSwarm" : "pauseSwarm", { id });
    } else moves.play();
    world.failingCommits = 0;
  }
  await world.rest();
  return seconds;
}

test("the waits and the runs of a report are those that the referee saw, on 40 seeds", async () => {
  const stage = openStage();
  onTestFinished(stage.close);
  const causes = new Set();
  for (let seed = 1; seed <= 40; seed++) {
    const world = new World(stage);
    const seconds = await record(seed, world);
    for (const { id } of world.board.swarms) {
      for (const run of (await world.call("getTimeline", { id })).runs) {
        const seen = (from, to, holds) =>
          seconds.filter(({ at, board, isOff }) => {
            const card = board.byId.get(run.cardId);
            return at >= from && at < to && card && holds(card, board, isOff);
          }).length;
        const before = (holds) => seen(run.dueAt, run.startedAt, holds);
        const told = (pattern) =>
          run.waits.reduce((sum, wait) => sum + (pattern.test(wait.cause) ? wait.seconds : 0), 0);
        const about = `seed ${seed}, ${run.key}: ${JSON.stringify(run.waits)}`;

        expect(seen(0, Number.POSITIVE_INFINITY, (card) => card.run?.id === run.runId) * 1000, about).toBe(
          run.endedAt - run.startedAt,
        );
        expect(told(/./) * 1000, about).toBe(run.startedAt - run.dueAt);
        // A report reads the plan as it is now, so it cannot tell what held a card in a phase that it has left.
        if (before((card) => card.phaseId !== world.board.byId.get(run.cardId).phaseId) > 0) continue;
        expect(told(/^(server|swarm|phase|profile)_limit$/), about).toBeLessThanOrEqual(before(couldUseWorker));
        expect(told(/dispatcher/), about).toBeLessThanOrEqual(before((_card, _board, isOff) => !isOff));
        for (const { cause, seconds: length } of run.waits) {
          causes.add(cause);
          if (SEEN[cause]) expect(length, about).toBeLessThanOrEqual(before(SEEN[cause]));
        }
      }
    }
    world.kill();
  }
  expect([...causes]).toEqual(expect.arrayContaining(["paused", "owns", "off", "swarm_limit", "person"]));
});
