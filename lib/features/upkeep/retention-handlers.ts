import { Refusal } from "../../board/refusal";
import type { Retention } from "../../board/retention";
import type { Pruning } from "../../contract/upkeep";
import { type Call, change, type Handlers } from "../../operations/call";
import { shelve, unshelve } from "../../operations/shelf";
import { changeSwarm } from "../../operations/swarms";
import { exclusively } from "../../system/locks";
import { prune, withShelfStill } from "./prune";

export const retentionHandlers = {
  shelveSwarm: ({ id }, call) => changeSwarm(id, call, (tx) => shelve(tx, id, call)),

  unshelveSwarm: ({ id }, call) =>
    withShelfStill(call.home, () =>
      call.dispatcher.readAhead.before(id, () => changeSwarm(id, call, (tx) => unshelve(tx, id))),
    ),

  prune({ dryRun = false, ...given }, call) {
    const ages = Object.values(given).some((age) => age !== undefined) ? given : call.config.fresh().retention;
    if (ages && Object.keys(ages).length > 0) return pruneFor(call, ages, dryRun);
    const advice = 'Set "retention" in the config, or give an age, such as 30d, for what is to go.';
    throw new Refusal("bad_input", `Muster keeps everything until it is told otherwise. ${advice}`);
  },
} satisfies Partial<Handlers>;

export async function pruneFor(call: Call, ages: Retention, dryRun: boolean): Promise<Pruning> {
  const { store, dispatcher, home, env, clock, signal, log } = call;
  const pruning = await exclusively(`${home.root}\0prune`, () =>
    prune(ages, {
      store,
      dispatcher,
      home,
      env,
      signal,
      dryRun,
      now: clock.now(),
      change: (work) => change(call, work),
    }),
  );
  if (!dryRun) log.info({ ...pruning, kept: undefined }, "pruned");
  return pruning;
}
