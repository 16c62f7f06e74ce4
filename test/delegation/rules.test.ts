import fc from "fast-check";
import { expect, test } from "vitest";
import { hasEnded } from "../../lib/board/card";
import { cards, openBoard } from "../support/board";

const CONFIG = {
  limits: { workers: 3 },
  profiles: { any: { command: "true" }, lone: { command: "true", workers: 1 } },
};
const PROFILES = Object.keys(CONFIG.profiles);

const plans = fc.record({
  workers: fc.integer({ min: 1, max: 3 }),
  delegation: fc.record({ sequential: fc.boolean() }),
  phases: fc.tuple(
    fc.record({
      mode: fc.constantFrom("parallel", "sequential"),
      cards: fc.constant(cards("c", 2, { profile: "any" })),
    }),
  ),
});

const MOVES = [
  "delegate",
  "delegate",
  "wait",
  "wait",
  "giveUp",
  "giveUp",
  "finish",
  "finish",
  "fail",
  "cancel",
  "retry",
  "restart",
];
const moves = fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.nat()), { minLength: 10, maxLength: 25 });

/** Plays a swarm's workers, and keeps its own account of who is at work and of what each run has asked and been told. */
class Crew {
  /** By job: the means to end the wait that it is in. */
  waits = new Map();
  /** By job: the keys of the children that it made, and of those whose results a wait gave it. */
  asked = new Map();
  told = new Map();
  made = 0;

  constructor(swarm) {
    this.swarm = swarm;
  }

  jobs() {
    return this.swarm.held().map(({ job }) => job);
  }

  atWork() {
    return this.jobs().filter((job) => !this.waits.has(job));
  }

  async play(move, choice) {
    const { swarm } = this;
    const pick = (among) => among[choice % among.length];
    const { cards } = await swarm.result();
    const isOpen = (key) => key === null || !hasEnded(cards.find((each) => each.key === key).status);
    const job = pick(this.atWork());
    const lost = pick(cards.filter(({ status, parent }) => hasEnded(status) && status !== "done" && isOpen(parent)));
    const open = pick(cards.filter(({ key }) => isOpen(key)));
    if (move === "restart") await swarm.board.restartAndRetry();
    else if (move === "giveUp") pick([...this.waits.values()])?.abort();
    else if (move === "retry") await (lost && swarm.board.api.retryCard({ id: lost.id }));
    else if (move === "cancel") await (open && swarm.board.api.cancelCard({ id: open.id }));
    else if (job && move === "delegate") await this.delegate(job, choice);
    else if (job && move === "wait")
      this.wait(pick(this.atWork().filter(({ children }) => children.areOutstanding())) ?? job);
    else if (job) await swarm[move](job.briefing.card.key);
    for (let commit = 0; commit < 4; commit++) await swarm.board.settle();
  }

  async delegate(job, choice) {
    if (job.children.terms.refusal) return;
    const keys = Array.from({ length: 1 + (choice % 3) }, () => `t${++this.made}.`);
    const tasks = keys.map((key, at) => {
      const after = choice % 5 === at ? keys.slice(0, at) : [];
      return { key, prompt: key, profile: PROFILES[(choice + at) % 2], after, path: [] };
    });
    await job.children.add({ mode: choice % 4 === 0 ? "sequential" : "parallel", tasks });
    this.asked.set(job, [...(this.asked.get(job) ?? []), ...keys]);
  }

  wait(job) {
    const stopWaiting = new AbortController();
    this.waits.set(job, stopWaiting);
    const hear = () =>
      this.told.set(job, [...(this.told.get(job) ?? []), ...job.children.take().map(({ key }) => key)]);
    job.children
      .waitFor(undefined, stopWaiting.signal)
      .then(hear, () => {})
      .finally(() => this.waits.delete(job));
  }
}

function expectRulesToHold({ cards, status }, plan, crew) {
  const childrenOf = ({ id }) => cards.filter(({ parentId }) => parentId === id);
  const busy = cards.filter((each) => each.status === "running" && each.stage !== "waiting");
  const lone = busy.filter(({ profile }) => profile === "lone");
  const hasRoom = ({ profile }) => busy.length < plan.workers && (profile !== "lone" || lone.length === 0);
  expect(busy.length).toBeLessThanOrEqual(plan.workers);
  expect(lone.length).toBeLessThanOrEqual(1);
  expect(busy.map(({ id }) => id).sort()).toEqual(
    crew
      .atWork()
      .map(({ run }) => run.cardId)
      .sort(),
  );
  expect(status === "running").toBe(busy.length > 0);

  for (const card of cards) {
    const children = childrenOf(card);
    const open = children.filter((child) => !hasEnded(child.status));
    if (hasEnded(card.status)) expect(open).toEqual([]);
    if (plan.delegation.sequential) expect(open.filter((child) => child.status === "running").length).toBeLessThan(2);
    const ready =
      card.stage === "waiting"
        ? open.length === 0
        : ["workers", "dispatcher"].includes(card.waitingOn?.kind) && !/sequence|phase/.test(card.waitingOn.text);
    expect(ready && hasRoom(card), `${card.key} could run`).toBe(false);
    if (card.status !== "done") continue;
    const job = crew.swarm.board.history.findLast(({ run }) => run.cardId === card.id);
    const unheard = (crew.asked.get(job) ?? []).filter((key) => !crew.told.get(job)?.includes(key));
    for (const key of unheard) expect(card.handoff.summary).toContain(`## From ${key}`);
  }
}

test("under random delegation and events, limits hold, no slot idles, no result is lost, and all of it ends", async () => {
  const property = fc.asyncProperty(plans, moves, async (plan, script) => {
    const swarm = await (await openBoard(CONFIG)).start(plan);
    const crew = new Crew(swarm);
    const play = async (move, choice) => {
      await crew.play(move, choice);
      expectRulesToHold(await swarm.result(), plan, crew);
    };
    for (const [move, choice] of script) await play(move, choice);
    while (crew.atWork().length > 0) await play("finish", 0);
    if ((await swarm.status()) === "failed") await swarm.do("retrySwarm");
    while (crew.atWork().length > 0) await play("finish", 0);
    expect(await swarm.status()).toBe("done");
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
}, 180_000);
