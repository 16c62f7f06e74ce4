import { rule } from "./rules";

const MERGE_TRIES = 5;

/** Holds a merge queue to the rules of docs/reliability.md, by what it asks of its entries and what it tells them. */
export class QueueReferee {
  /** Each check that has been run, with the files that it ran on. */
  checked = new Set();
  checks = 0;
  /** The tip that the queue last asked for. */
  seen = undefined;

  constructor(history, players) {
    Object.assign(this, { history, players });
  }

  judgeRequest({ name, told }) {
    rule("settled", !told, `${name} is asked for something after it was told "${told?.kind}"`);
  }

  noteCheck(key, { tree }) {
    this.checked.add(`${key} ${tree}`);
  }

  /** Call it as the branch moves. */
  judgeLanding(from, to) {
    for (let revision = to; revision !== from; revision = revision.parent) {
      rule("branch", revision.parent, "the branch loses commits");
      const { name, key, recorded, wasStoppedInTime } = this.players.find(
        (player) => player.name === revision.changes.at(-1),
      );
      rule("branch", recorded === revision.commit, `${name} lands before its commit is on record`);
      rule("branch", !wasStoppedInTime, `${name} lands, though it was stopped before the branch began to move`);
      const hasPassed = this.checked.has(`${key} ${to.tree}`) && !this.history.fails(key, to);
      rule("checked", !key || hasPassed, `${name} lands in ${to.commit}, which has not passed its check`);
    }
    const winners = this.players.filter(({ name, rivalry }) => rivalry && to.changes.includes(name));
    rule("branch", new Set(winners.map(({ rivalry }) => rivalry)).size === winners.length, "two rivals land");
  }

  /** Call it as an entry is told its result. */
  judgeResult({ name, key, told, errors, misses, stacked }) {
    const { history } = this;
    const copies = history.tip.changes.filter((change) => change === name).length;
    rule(
      "branch",
      copies === Number(told.kind === "merged"),
      `${name} is ${told.kind}, and on the branch ${copies} times`,
    );
    if (told.kind === "thrown") rule("blame", errors.includes(told.error), `${name} gets "${told.error.message}"`);
    if (told.kind === "outrun") rule("blame", misses >= MERGE_TRIES, `${name} is outrun after ${misses} tries`);
    if (told.kind === "conflicted") {
      const isOwn = stacked.onto === this.seen && history.conflictsOf(name, stacked.onto).length > 0;
      rule("blame", isOwn, `${name} is blamed for a conflict with work that is not on the branch`);
    }
    if (told.kind === "failed") {
      const revision = history.commits.get(told.findings[0].commit);
      const isAlone = revision.parent === this.seen && revision.changes.at(-1) === name;
      rule(
        "blame",
        isAlone && history.fails(key, revision),
        `${name} is blamed, and did not fail by itself on the tip`,
      );
    }
  }

  /** Call it when the queue can do nothing more until one of these requests is answered. */
  judgeRest(requests, isServing) {
    const waiting = this.players.filter(({ hasArrived, told }) => hasArrived && !told);
    rule("settled", requests.length > 0 || waiting.length === 0, `${waiting[0]?.name} waits, and nothing is done`);
    rule("settled", isServing === requests.length > 0, "the queue is wrong about being idle");
    for (const player of waiting.filter(({ stop }) => stop.signal.aborted)) {
      const isNeeded = requests.some((request) => request.player === player || request.what === "advance");
      rule("settled", isNeeded, `${player.name} was stopped, and is kept waiting`);
    }
  }

  /** Those that arrive together cost one round of checks, and each upset at most a bisection and a fresh start. */
  judgeCost({ arrivals, upsets }) {
    const keys = new Set(this.players.flatMap(({ key }) => key ?? [])).size;
    const most = keys * (arrivals + upsets * (Math.ceil(Math.log2(this.players.length)) + 2));
    rule("cost", this.checks <= most, `${this.checks} checks ran, where ${most} are enough`);
  }
}
