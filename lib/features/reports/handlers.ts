import type { Call, Handlers } from "../../operations/call";
import { listNeeds } from "../../operations/needs";
import { forbid, seesCard } from "../../operations/rights";
import { swarmSummary } from "../../operations/swarm-view";
import { forecastSwarm } from "../forecast/handlers";
import { type Chronicle, readChronicle } from "./history";
import { reportOf } from "./report";
import { timelineOf } from "./timeline";

export const reportHandlers = {
  async getReport({ id, advice: advised = true }, call) {
    const advice = advised ? (await forecastSwarm(id, false, call)).advice : [];
    const { needs } = await listNeeds({}, call);
    const chronicle = wholeChronicle(id, call);
    return {
      swarm: swarmSummary(chronicle.swarm, call),
      at: call.clock.now(),
      needs: needs.filter(({ swarm }) => swarm.id === id),
      ...reportOf(chronicle, call.store.dossiers.ofSwarm(id)),
      advice,
    };
  },

  getTimeline: ({ id }, call) => timelineOf(wholeChronicle(id, call)),
} satisfies Partial<Handlers>;

/** Totals and a critical path cannot be told for some of the cards without telling of the rest. */
function wholeChronicle(id: string, call: Call): Chronicle {
  const chronicle = readChronicle(id, call);
  if ([...chronicle.cards.values()].every((card) => seesCard(card, call))) return chronicle;
  return forbid(
    "This token sees only some of the swarm's cards, and a report covers them all. Use one that is not limited to profiles.",
  );
}
