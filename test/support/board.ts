import { writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { OWNER } from "../../lib/board/event";
import { handoffOf } from "../../lib/board/handoff";
import { LiveConfig } from "../../lib/config/live-config";
import { operationNames } from "../../lib/contract";
import { perform } from "../../lib/server/perform";
import { createRuntime } from "../../lib/server/runtime";
import { homeAt } from "../../lib/system/home";
import { NO_LOG } from "../../lib/system/log";
import { FakeGauges } from "./gauges";
import { tempDir } from "./temp";
import { VirtualClock } from "./virtual-clock";

export const card = (key, more = {}) => ({ key, ...(more.profile ? { prompt: key } : { run: "true" }), ...more });

export const cards = (prefix, count, more = {}) =>
  Array.from({ length: count }, (_, index) => card(`${prefix}${index + 1}`, more));

/** The real operations, dispatcher and SQLite, on a virtual clock, with workers that end when the test says so. */
export async function openBoard(config = {}) {
  const board = new Board(homeAt(tempDir()));
  writeFileSync(board.home.config, stringify(config));
  onTestFinished(() => board.kill());
  await board.boot();
  return board;
}

export async function start(plan, config) {
  return (await openBoard(config)).start(plan);
}

class Board {
  clock = new VirtualClock();
  gauges = new FakeGauges();
  /** The jobs in workers' hands, by run id. */
  jobs = new Map();
  /** Every job that a worker was ever given. */
  history = [];
  /** What the server has logged as warnings. */
  warnings = [];
  /** When set, a worker that is told to stop carries on until the test ends it. */
  stubborn = false;

  constructor(home) {
    this.home = home;
    const methods = operationNames.map((name) => [name, (input = {}) => this.call(name, input)]);
    this.api = Object.fromEntries(methods);
  }

  async boot(serves = "all") {
    const runner = { run: (job) => this.hold(job) };
    const runners = () => ({ command: runner, model: runner, acp: runner });
    const config = new LiveConfig(this.home.config);
    this.runtime = createRuntime({
      log: { ...NO_LOG, warn: (...line) => this.warnings.push(line) },
      home: this.home,
      config,
      clock: this.clock,
      gauges: this.gauges,
      env: {},
      runners,
      whyNoSandbox: () => undefined,
      url: "http://board",
      serves,
    });
    await this.runtime.dispatcher.start();
    await this.settle();
  }

  /** As SIGKILL would: nothing is told, and nothing more is written. */
  kill() {
    this.jobs.clear();
    this.clock.timers.clear();
    this.runtime.store.close();
  }

  async restart(serves) {
    this.kill();
    await this.boot(serves);
  }

  /** A command that is cut short waits for a person, unless its attempts are above 1. This is that person. */
  async restartAndRetry() {
    await this.restart();
    for (const { id } of (await this.api.listCards({ status: ["blocked"], all: true })).cards)
      await this.api.retryCard({ id });
  }

  async configure(config) {
    writeFileSync(this.home.config, typeof config === "string" ? config : stringify(config));
    await this.api.getStatus();
  }

  async start(plan, options = {}) {
    return this.swarm((await this.api.createSwarm({ plan, ...options })).id);
  }

  swarm(id) {
    return new SwarmHandle(this, id);
  }

  async call(name, input) {
    const output = await perform(name, input, { ...this.runtime, actor: OWNER, signal: new AbortController().signal });
    await this.settle();
    return output;
  }

  running() {
    return [...this.jobs.values()].map(({ job }) => job.briefing.card.key).sort();
  }

  pass(seconds) {
    return this.clock.advance(seconds * 1000, () => this.settle());
  }

  async end(held, outcome) {
    this.jobs.delete(held.job.run.id);
    held.resolve(outcome);
    await this.settle();
  }

  /** Resolves when what was asked has had its commit, and every run on record as live has reached a worker or waits for its members. */
  async settle() {
    const hasArrived = ({ id, awaits }) => awaits || this.history.findLast(({ run }) => run.id === id);
    await nextTurn();
    do await nextTurn();
    while (!this.runtime.store.runs.live().every(hasArrived));
  }

  hold(job) {
    return new Promise((resolve) => {
      const stop = () => !this.stubborn && this.jobs.delete(job.run.id) && resolve({ kind: "cancelled" });
      this.jobs.set(job.run.id, { job, resolve });
      this.history.push(job);
      if (job.signal.aborted) stop();
      job.signal.addEventListener("abort", stop);
    });
  }
}

class SwarmHandle {
  constructor(board, id) {
    this.board = board;
    this.id = id;
  }

  running() {
    return this.held()
      .map(({ job }) => job.briefing.card.key)
      .sort();
  }

  /** The keys of every run so far, in the order in which they started. */
  started() {
    const events = this.board.runtime.store.events.pageAfter(0, this.id);
    return events.filter(({ type }) => type === "card.started").map(({ data }) => data.key);
  }

  job(key) {
    return this.heldFor(key).job;
  }

  end(key, outcome) {
    return this.board.end(this.heldFor(key), outcome);
  }

  async finish(...keys) {
    for (const key of keys) await this.end(key, { kind: "handed_off", handoff: handoffOf(`result of ${key}`) });
  }

  async finishAll() {
    while (this.running().length > 0) await this.finish(this.running()[0]);
  }

  fail(key, error = `${key} broke`) {
    return this.end(key, { kind: "failed", error });
  }

  result() {
    return this.board.api.getSwarm({ id: this.id });
  }

  async status() {
    return (await this.result()).status;
  }

  card(key) {
    return this.do("getCard", key);
  }

  async waitingOn(key) {
    return (await this.card(key)).waitingOn;
  }

  idOf(key) {
    return this.board.runtime.store.cards.findByKey(this.id, key).id;
  }

  /** Calls an operation on one of its cards or, with no key, on the swarm itself. */
  do(operation, key, input = {}) {
    return this.board.api[operation]({ id: key === undefined ? this.id : this.idOf(key), ...input });
  }

  add(card, options = {}) {
    return this.board.api.addCard({ id: this.id, card, ...options });
  }

  async approve(name) {
    const { phases } = await this.result();
    return this.board.api.approvePhase({ id: phases.find((phase) => phase.name === name).id });
  }

  held() {
    return [...this.board.jobs.values()].filter(({ job }) => job.run.swarmId === this.id);
  }

  heldFor(key) {
    const held = this.held().find(({ job }) => job.briefing.card.key === key);
    if (!held) throw new Error(`${key} is not running; these are: ${this.running()}`);
    return held;
  }
}
