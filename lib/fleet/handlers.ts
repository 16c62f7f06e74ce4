import { Refusal } from "../board/refusal";
import { hasBeenRevoked } from "../board/token";
import { FLEET_PROTOCOL } from "../contract/fleet";
import type { Call, Handlers } from "../operations/call";
import type { LiveLink } from "../operations/live-fleet";
import { forbid } from "../operations/rights";
import { withWaitLimit } from "../operations/wait";
import { sha256 } from "../system/ids";

export const fleetHandlers = {
  async checkIn({ protocol, wait = 0, ...machine }, call) {
    if (protocol !== FLEET_PROTOCOL) {
      const older = protocol < FLEET_PROTOCOL ? "worker" : "board";
      throw new Refusal(
        "bad_input",
        `This worker and the board are of releases that do not fit. Upgrade the ${older}.`,
      );
    }
    const { actor, scope, dispatcher } = call;
    call.config.fresh();
    const terms = dispatcher.fleet.checkIn({ ...machine, actor, scope });
    // Held open, it breaks when the board stops, so the worker is back as soon as the board is.
    await withWaitLimit(wait, call, (stopWaiting) => dispatcher.changed.until(() => false, stopWaiting));
    return terms;
  },

  claimRun: ({ id, machine }, { dispatcher, store, actor }) =>
    dispatcher.fleet.claim(store.runs.get(id), machine, actor),

  async takeOrders({ seen, wait = 0, ...holder }, call) {
    const link = linkOf(holder, call);
    const orders = await withWaitLimit(wait, call, (stopWaiting) => link.ordersAfter(seen, stopWaiting));
    // The wait also ends with the run.
    linkOf(holder, call);
    return { orders };
  },

  sendReports: ({ first, reports, ...holder }, call) => ({ heard: linkOf(holder, call).hear(first, reports) }),
} satisfies Partial<Handlers>;

function linkOf({ id, machine, token }: Record<"id" | "machine" | "token", string>, call: Call): LiveLink {
  const run = call.store.runs.get(id);
  if (sha256(token) !== run.tokenHash)
    forbid("That is not this run's token. Only the machine that claimed it has that.");
  const link = !hasBeenRevoked(call.store.runs.claimerOf(id)) && call.dispatcher.fleet.linkOf(run, machine);
  if (!link) throw new Refusal("wrong_state", "This run is over, so stop working on it.");
  return link;
}
