import type { LiveConfig } from "../../config/live-config";
import { schedulerOf } from "../../dispatcher/follow-store";
import type { Call, Dispatch } from "../../operations/call";
import type { Scheduler } from "../../scheduler/scheduler";
import type { SecondWriter } from "../../store/second-writer";
import { systemClock } from "../../system/clock";
import type { Home } from "../../system/home";
import { NO_LOG } from "../../system/log";
import type { ServerCalls, ThreadJob } from "./protocol";

export type Ask = <Name extends keyof ServerCalls>(
  call: Name,
  ...args: Parameters<ServerCalls[Name]>
) => Awaited<ReturnType<ServerCalls[Name]>>;

/** The server as an operation sees it from another thread. */
export function callInThread(job: ThreadJob, home: Home, writer: SecondWriter, ask: Ask): Call {
  const { actor, env, capacity, config } = job;
  const { store } = writer;
  const now = () => ask("now");
  let scheduler: Scheduler | undefined;
  const dispatcher = only<Dispatch>({
    capacity,
    get scheduler() {
      scheduler ??= schedulerOf(store, capacity, { serves: () => true, awaitsClaim: () => false });
      return scheduler;
    },
    change: async (actor, work) => writer.change(actor, now, work),
    supervisor: only<Dispatch["supervisor"]>({
      ledgerOf: ({ id, cardId }) => ask("ledgerOf", { id, cardId }),
      activityOf: (cardId) => ask("activityOf", cardId),
    }),
    fleet: only<Dispatch["fleet"]>({ missingSdk: () => ask("missingSdk") }),
  });
  return {
    ...{ actor, env, home, store, dispatcher, instance: "", log: NO_LOG, isInThread: true },
    clock: { ...systemClock, now },
    config: only<LiveConfig>({ ...config, fresh: () => config.current }),
    gateway: only<Call["gateway"]>({
      budgets: only<Call["gateway"]["budgets"]>({ arriving: (owner, id) => ask("arriving", owner, id) }),
    }),
    // The server ends the whole thread instead.
    signal: new AbortController().signal,
  };
}

/** An operation that reaches for any other part fails, and does not go on with a wrong answer. */
function only<Whole extends object>(parts: Partial<Whole>): Whole {
  return new Proxy(parts as Whole, {
    get(target, name) {
      if (name in target) return Reflect.get(target, name);
      throw new Error(`"${String(name)}" is only to be had on the server's own thread.`);
    },
  });
}
