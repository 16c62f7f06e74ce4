import type { Call, Handlers } from "../../operations/call";
import { listNeeds } from "../../operations/needs";
import { forbid, seesCard } from "../../operations/rights";
import { swarmSummary } from "../../operations/swarm-view";
import { forecastSwarm } from "../forecast/handlers";
import { readHistory, type SwarmHistory } from "./history";
import { reportOf } from "./report";
import { resultsOf } from "./results";
import { timelineOf } from "./timeline";

export const reportHandlers = {
  async getReport({ id, advice: advised = true }, call) {
    const advice = advised ? (await forecastSwarm(id, false, call)).advice : [];
    const needs = (await listNeeds({}, call)).needs.filter(({ swarm }) => swarm.id === id);
    const history = wholeHistory(id, call);
    const swarm = swarmSummary(history.swarm, call);
    return {
      swarm,
      at: call.clock.now(),
      needs,
      ...reportOf(history, swarm.standing, await resultsOf(history, needs, call)),
      advice,
    };
  },

  getTimeline: ({ id }, call) => timelineOf(wholeHistory(id, call)),
} satisfies Partial<Handlers>;

/** Totals and a critical path cannot be told for some of the cards without telling of the rest. */
function wholeHistory(id: string, call: Call): SwarmHistory {
  const history = readHistory(id, call);
  if ([...history.cards.values()].every((card) => seesCard(card, call))) return history;
  return forbid(
    "This token sees only some of the swarm's cards, and a report covers them all. Use one that is not limited to profiles.",
  );
}
