import { startOf } from "../../board/candidate";
import type { Swarm } from "../../board/swarm";
import type { BuiltOn } from "../../contract/views";
import { workBeneath } from "../../store/earlier-work";
import type { Viewer } from "../call";
import { seesCard } from "../rights";

/** The cards whose changes a loose card starts from, or will once they are done. The nearest come first. */
export function builtOn(swarm: Swarm, viewer: Viewer): BuiltOn[] {
  return workBeneath(swarm, viewer.store).flatMap(({ card, commits }) => {
    const { id, key, title, status, endedAt } = card;
    const isIdle = status === "done" && commits.every((each) => startOf(each) === each.head);
    if (isIdle || !seesCard(card, viewer)) return [];
    const merges = status === "done" ? viewer.store.events.ofType("swarm.merged", card.swarmId) : [];
    return { id, key, title, merged: merges.some(({ data, at }) => !data.pushed && at >= (endedAt ?? 0)) };
  });
}
