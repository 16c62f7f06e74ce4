import { Refusal } from "../board/refusal";
import type { Status } from "../contract/status";
import type { Handlers, Services } from "../operations/call";

export const statusHandlers = {
  getHealth: (_, { instance }) => ({ ok: true, instance }),

  getStatus(_, call) {
    call.config.fresh();
    return statusOf(call);
  },

  giveWay(_, { giveWay }) {
    if (!giveWay)
      throw new Refusal(
        "wrong_state",
        "This is `muster serve`, which does not hand its home over to another server. Stop it first.",
      );
    giveWay();
    return {};
  },
} satisfies Partial<Handlers>;

export function statusOf({ dispatcher, gateway, config }: Services): Status {
  const { busy, capacity } = dispatcher.scheduler.slots;
  return {
    workers: { busy, limit: capacity.workers },
    tools: { busy: dispatcher.toolSlots.busy, limit: capacity.tools },
    endpoints: gateway.loads(),
    machines: dispatcher.fleet.machines(),
    shortOf: dispatcher.headroom.shortOf(),
    dispatcherError: dispatcher.error,
    config: { path: config.file, version: config.edits, warnings: config.warnings, faults: config.faults },
  };
}
