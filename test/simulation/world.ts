import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { OWNER } from "../../lib/board/event";
import { Refusal } from "../../lib/board/refusal";
import { LiveConfig } from "../../lib/config/live-config";
import { explainer } from "../../lib/scheduler/reasons";
import { perform } from "../../lib/server/perform";
import { createRuntime } from "../../lib/server/runtime";
import { FakeGauges } from "../support/gauges";
import { VirtualClock } from "../support/virtual-clock";
import { Referee, rule } from "./rules";
import { Talk } from "./talk";

class Fault extends Error {}

/** Far more than the longest seed needs. A server that spins would otherwise hang the simulation. */
const MOST_COMMITS = 10_000;

/** The real operations, dispatcher and store, with a virtual clock, scripted workers and a referee. */
export class World {
  clock = new VirtualClock();
  /** What workers and checks hold: `{job, end}` in the order that they were given it. */
  hands = [];
  /** Of the config. */
  edition = 0;
  /** How many commits to come will fail. */
  failingCommits = 0;
  /** When set, a worker that is told to stop carries on until it is ended. */
  stubborn = false;
  /** The first thing to go wrong, wherever in the server's stack that was. */
  breach = undefined;
  commits = 0;

  constructor({ home, store, records, work }) {
    Object.assign(this, { home, store, records, work, referee: new Referee(records) });
    records.empty();
    rmSync(join(home.root, "runs"), { recursive: true, force: true });
  }

  get board() {
    return this.referee.board;
  }

  configure(config) {
    this.config = config;
    // Its size changes too, since two editions may be written within one tick of the file system's clock.
    writeFileSync(this.home.config, JSON.stringify(config) + " ".repeat(1000 * (this.edition % 2)));
    this.runtime?.config.fresh();
  }

  /** Whatever server there was is gone, as by SIGKILL: it writes nothing more, and its workers are never heard from. */
  boot() {
    this.kill();
    const life = { over: false, dispatching: false };
    const hold = (job) => this.hold(job, life);
    const runner = { run: (job) => this.watch(() => this.judgeJob(job), life) ?? hold(job) };
    const runtime = createRuntime({
      home: this.home,
      store: { ...this.store, atomically: (work) => this.commit(work, life) },
      config: new LiveConfig(this.home.config),
      clock: {
        now: () => this.clock.now(),
        awake: () => this.clock.awake(),
        at: (time, callback) => (life.over ? () => {} : this.clock.at(time, callback)),
        after: (ms, callback) => (life.over ? () => {} : this.clock.after(ms, callback)),
      },
      gauges: new FakeGauges(),
      env: {},
      runners: () => ({ command: runner, model: runner }),
      scripts: (_, job) => this.check(job, life),
      whyNoSandbox: () => undefined,
      url: "http://board",
      serves: "all",
    });
    runtime.dispatcher.changed.listen(() => this.watch(() => this.judgeCommit(life), life));
    Object.assign(this, { life, runtime, failingCommits: 0 });
    this.expect(runtime.dispatcher.start().then(() => Object.assign(life, { dispatching: true })));
  }

  kill() {
    if (this.life) this.life.over = true;
    this.clock.timers.clear();
    this.hands = [];
    this.talk = new Talk(this);
  }

  /** An error with no caller to tell, such as one thrown after a commit, breaks a rule. Returns the means to stop. */
  catchStrayErrors() {
    const events = ["uncaughtException", "unhandledRejection"];
    const note = (cause) => {
      this.breach ??= new Error(`The rule "no stray errors" is broken: nobody caught "${cause.message}".`, { cause });
    };
    for (const event of events) process.on(event, note);
    return () => {
      for (const event of events) process.off(event, note);
    };
  }

  /** Resolves with nothing if it is refused, or meets a fault. */
  call(name, input) {
    return this.expect(this.perform(name, input, OWNER, new AbortController().signal));
  }

  perform(name, input, actor, signal) {
    return perform(name, input, { ...this.runtime, actor, signal });
  }

  expect(promise) {
    return promise.catch((error) => {
      if (!(error instanceof Refusal || error instanceof Fault)) this.breach ??= error;
    });
  }

  pass(seconds) {
    return this.clock.advance(seconds * 1000, () => this.settle());
  }

  /** Resolves when the server has done all that it can without the clock or a worker. */
  async settle() {
    for (let quiet = 0; quiet < 2; quiet = this.stirred || this.isWriting() ? 0 : quiet + 1) {
      this.stirred = false;
      await nextTurn();
    }
    if (this.breach) throw this.breach;
  }

  /** Lets the server get over failed commits, and judges what it then shows. */
  async rest() {
    await this.settle();
    while (this.troubled) {
      this.troubled = false;
      await this.pass(1);
    }
    const explain = explainer(this.runtime.dispatcher.scheduler, this.clock.now(), this.store.cards.get);
    const jobs = this.hands.map(({ job }) => job);
    this.referee.judgeRest(jobs, explain, this.clock.now());
    this.talk.judgeRest();
  }

  isWriting() {
    return process.getActiveResourcesInfo().some((name) => /^(FSReq|CloseReq)/.test(name));
  }

  commit(work, life) {
    if (life.over) throw new Fault("The server is dead.");
    if (this.store.inTransaction()) return this.store.atomically(work);
    this.stirred = true;
    return this.store.atomically(() => {
      const result = work();
      if (this.failingCommits === 0) return result;
      this.failingCommits--;
      this.troubled = true;
      throw new Fault("The disk is full.");
    });
  }

  judgeCommit({ dispatching }) {
    const { error } = this.runtime.dispatcher;
    rule("bounds", ++this.commits < MOST_COMMITS, "the server commits for ever");
    rule("reasons", error === null || error === "The disk is full.", `the dispatcher threw "${error}"`);
    const jobs = this.hands.map(({ job }) => job);
    this.referee.judgeCommit(this.config, this.clock.now(), dispatching && error === null, jobs);
  }

  judgeJob(job) {
    const others = this.hands.map((hand) => hand.job);
    this.referee.judgeJob(job, others);
  }

  watch(judge, life) {
    try {
      if (!life.over) judge();
    } catch (error) {
      this.breach ??= error;
    }
  }

  hold(job, life, isCheck = false) {
    return new Promise((resolve) => {
      if (life.over) return;
      const hand = { job, isCheck, end: (outcome) => resolve(this.release(hand, outcome)) };
      const stop = () => this.hands.includes(hand) && !this.stubborn && hand.end({ kind: "cancelled" });
      this.hands.push(hand);
      if (job.signal.aborted) stop();
      job.signal.addEventListener("abort", stop);
    });
  }

  release(hand, outcome) {
    this.hands = this.hands.filter((other) => other !== hand);
    this.stirred = true;
    return outcome;
  }

  async check(job, life) {
    const { kind } = await this.hold(job, life, true);
    job.signal.throwIfAborted();
    return { kind: "ended", output: "", failure: kind === "handed_off" ? undefined : "exited with code 1" };
  }
}
