import type { Dependency } from "../../../board/card";
import { count } from "../../../board/words";
import type { ScheduledCard } from "../../../scheduler/facts";
import type { Finding } from "./order-advice";
import { type Situation, simulate } from "./simulate";
import { TOLERANCE } from "./what-if";

/** A parent's children, each with the time that it really took, in the batches that it waited for one after another. */
export interface Waves {
  parent: ScheduledCard;
  waves: ScheduledCard[][];
  dependencies: Dependency[];
}

/** Replays the children alone, under the swarm's limits: first as they were sent, and then all at once. */
export function adviseOnWaves({ parent, waves, dependencies }: Waves, { graph, capacity }: Situation): Finding[] {
  const home = graph.phases.find(({ id }) => id === parent.phaseId);
  if (!home || waves.length < 2) return [];
  const secondsOf = (groups: ScheduledCard[][]) => {
    const plain = { mode: "parallel", need: null, barrier: true, openedAt: null } as const;
    const phases = groups.map((_, position) => ({ ...home, ...plain, id: String(position), position }));
    const cards = groups.flatMap((group, position) =>
      group.map((card) => ({ ...card, phaseId: String(position), parentId: null, status: "queued" as const })),
    );
    return simulate({ capacity, graph: { swarm: graph.swarm, phases, cards, dependencies, live: [] } }).seconds;
  };
  const asSent = secondsOf(waves);
  const savesSeconds = asSent - secondsOf([waves.flat()]);
  if (savesSeconds <= asSent * TOLERANCE) return [];
  return [
    {
      kind: "waves",
      text: `${parent.key} delegated ${count(waves.flat().length, "task")} in ${waves.length} waves, each after the last had ended. Plan them as cards of one parallel phase.`,
      assumes: "that no wave needed the results of the one before it in order to be written",
      savesSeconds,
      edits: [],
    },
  ];
}
