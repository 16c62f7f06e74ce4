import { sum } from "../../board/lists";
import { allowsBoard } from "../../board/token";
import { totalUsage } from "../../board/usage";
import { OVERVIEW_DAYS, OVERVIEW_ROWS, type SwarmGlance } from "../../contract/overview";
import type { Call, Handlers } from "../../operations/call";
import { listNeeds } from "../../operations/needs";
import { seesSwarm } from "../../operations/rights";
import { swarmSummary } from "../../operations/swarm-view";
import { costFrom, costOfLastDays } from "./cost";
import { DAY_MS } from "./days";

export const overviewHandlers = {
  getCost: ({ since, by = "swarm", timeZone }, call) =>
    costFrom(since === undefined ? 0 : call.clock.now() - since * 1000, by, timeZone, call),

  async getOverview({ endedAfter: asked, timeZone }, call) {
    const { store, scope, clock } = call;
    const { needs } = await listNeeds({}, call);
    const at = clock.now();
    const endedAfter = asked ?? at - DAY_MS;
    const underWay = store.glances.underWay().filter(({ id }) => seesSwarm(id, call));
    const ended = store.glances.endedAfter(endedAfter).filter(({ id }) => seesSwarm(id, call));
    const boards = store.boards
      .all()
      .filter(({ name }) => allowsBoard(scope, name))
      .map(({ name }) => ({
        name,
        needs: sum(needs, ({ swarm }) => Number(swarm.board === name)),
        underWay: sum(underWay, ({ board }) => Number(board === name)),
        ended: sum(ended, ({ board }) => Number(board === name)),
      }));
    return {
      at,
      endedAfter,
      boards,
      needs: needs.slice(0, OVERVIEW_ROWS),
      underWay: underWay.slice(0, OVERVIEW_ROWS).map(({ id }) => glanceAt(id, call)),
      ended: ended.slice(0, OVERVIEW_ROWS).map(({ id }) => glanceAt(id, call)),
      spending: costOfLastDays(OVERVIEW_DAYS, timeZone, call),
    };
  },
} satisfies Partial<Handlers>;

function glanceAt(id: string, call: Call): SwarmGlance {
  const { store, scope } = call;
  const swarm = store.swarms.get(id);
  const card = swarm.loose ? store.cards.ofSwarm(id).find(({ parentId }) => parentId === null) : undefined;
  // A swarm's total would tell a token that is limited to profiles about cards that it may not see.
  const spent = scope?.profiles ? [] : store.requests.subtotalsOfSwarm(id);
  const { usd, knownUsd = usd ?? 0 } = totalUsage(spent);
  return { ...swarmSummary(swarm, call), cardId: card?.id ?? null, usd, knownUsd };
}
