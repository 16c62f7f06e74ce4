import { DISPATCHER } from "../../board/event";
import { Refusal } from "../../board/refusal";
import type { OperationName } from "../../contract";
import type { Dispatcher } from "../../dispatcher/dispatcher";
import { GuestWriter } from "../../dispatcher/guest-writer";
import { type Due, fireSchedule } from "../../features/schedules/timetable";
import type { Call } from "../../operations/call";
import { isRevoked } from "../../operations/rights";
import { finished } from "../../operations/swarm-later";
import { swarmResult } from "../../operations/swarm-view";
import { hasCode } from "../../system/files";
import type { Home } from "../../system/home";
import { Semaphore } from "../../system/semaphore";
import { rest } from "../../system/slices";
import type { RawRequest } from "../request-input";
import { errorOf, type ServerCalls, type Task, type ThreadResult } from "./protocol";
import { isLargePlan, writesInThread } from "./sizes";
import { Thread } from "./thread";
import { ThreadOutput } from "./thread-output";

/** Performs large operations on other threads, so that the server goes on answering. One reads, and one writes. */
export class LargeWork {
  private readonly lanes;
  private readonly closing = new AbortController();

  constructor(
    home: Home,
    private readonly dispatcher: Dispatcher,
  ) {
    const lane = () => ({ thread: new Thread(home), turns: new Semaphore(() => 1) });
    this.lanes = { reading: lane(), writing: lane() };
  }

  async perform(name: OperationName, request: RawRequest | { input: unknown }, call: Call): Promise<unknown> {
    const result = await this.run({ name, request }, call);
    if ("bytes" in result) return new ThreadOutput(result.bytes, result.fileName);
    // Taking in the swarm was a long step, and showing it begins with another.
    await rest();
    return finished(result.unfinished, (id, options) => swarmResult(id, call, options));
  }

  async fire(due: Due, call: Call): Promise<void> {
    await (isLargePlan(due.plan, call.store) ? this.run({ due }, call) : fireSchedule(due, call));
  }

  /** What is left staged is deleted by the next server. */
  async close(): Promise<void> {
    this.closing.abort(new Refusal("wrong_state", "The server is shutting down. Ask again when it is back."));
    for (const { thread, turns } of Object.values(this.lanes)) {
      await turns.acquire(new AbortController().signal);
      await thread.end();
    }
  }

  private async run(task: Task, call: Call) {
    const result = await this.runInTurn(task, call);
    if ("problem" in result) throw call.store.explain(errorOf(result.problem));
    return result;
  }

  private async runInTurn(task: Task, call: Call): Promise<ThreadResult> {
    const { dispatcher, closing } = this;
    const { actor, env, config, store } = call;
    const writes = "due" in task || writesInThread(task.name);
    const { thread, turns } = writes ? this.lanes.writing : this.lanes.reading;
    // A change goes through even if its caller hangs up, as a small one does.
    const signal = writes ? closing.signal : AbortSignal.any([closing.signal, call.signal]);
    const release = await turns.acquire(signal);
    const guest = new GuestWriter(dispatcher, store, actor);
    const stop = new AbortController();
    const giveUp = () => guest.hasCommitted || stop.abort();
    signal.addEventListener("abort", giveUp);
    try {
      // An earlier change may have failed to delete what it had staged.
      if (writes) await guest.discard(store.staging.ids());
      const settings = { current: config.fresh(), warnings: config.warnings, faults: config.faults };
      const job = { task, writes, actor, env: { ...env }, config: settings, capacity: dispatcher.capacity };
      const result = await thread.run(job, this.callsFor(guest, call), stop.signal).finally(() => guest.release());
      // Its caller hears when the cards that it allows have started too.
      if (writes) await dispatcher.change(DISPATCHER, () => {}).catch(() => {});
      return result;
    } catch (error) {
      if (writes) await guest.abandon(error, closing.signal.aborted);
      if (!hasCode(error, "ERR_WORKER_OUT_OF_MEMORY")) throw signal.aborted ? signal.reason : error;
      throw new Refusal(
        "too_large",
        "The server has too little memory for this. Split it, or raise Node's --max-old-space-size.",
      );
    } finally {
      signal.removeEventListener("abort", giveUp);
      release();
    }
  }

  private callsFor(guest: GuestWriter, call: Call): ServerCalls {
    const { supervisor, fleet } = this.dispatcher;
    return {
      takeTurn() {
        guest.takeTurn();
        if (!isRevoked(call)) return;
        guest.endTurn();
        throw new Refusal("unauthenticated", "This token was revoked. Ask the owner for another.");
      },
      endTurn: () => guest.endTurn(),
      hold: (swarmId) => guest.hold(swarmId),
      staged: (swarms) => guest.staged(swarms),
      published: (unread) => guest.published(unread),
      hear: (news, all) => guest.hear(news, all),
      discard: (swarmIds) => guest.discard(swarmIds),
      now: () => call.clock.now(),
      ledgerOf: (run) => supervisor.ledgerOf(run),
      missingSdk: () => fleet.missingSdk(),
      activityOf: (cardId) => supervisor.activityOf(cardId),
      arriving: (owner, id) => call.gateway.budgets.arriving(owner, id),
    };
  }
}
