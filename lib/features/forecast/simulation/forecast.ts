import { fansOut } from "../../../board/fan-out";
import type { Forecast } from "../../../board/forecast";
import { adviseOnLimits } from "./limit-advice";
import { adviseOnBarriers, adviseOnSequences, type Finding } from "./order-advice";
import { type Simulation, type Situation, simulate } from "./simulate";
import { unlimited, WhatIf, withWorkers } from "./what-if";

export interface Timing
  extends Pick<
    Forecast,
    "seconds" | "lowerBoundSeconds" | "criticalPath" | "criticalPathSeconds" | "workSeconds" | "workers"
  > {
  schedule: Omit<Forecast["schedule"][number], "basis">[];
  stranded: Simulation["stranded"];
  findings: Finding[];
  /** The swarm was too large for every question to be asked. */
  partial: boolean;
}

/** Without `advise` it costs two simulations, and the useful workers are simply the most that could be busy. */
export function timingOf(situation: Situation, advise: boolean): Timing {
  const { graph, capacity } = situation;
  const baseline = simulate(situation);
  const free = simulate(unlimited(situation));
  const limit = Math.min(graph.swarm.workers ?? capacity.workers, capacity.workers);
  const whatIf = new WhatIf(situation, baseline);
  const findings = advise ? [...adviseOnBarriers(whatIf), ...adviseOnSequences(whatIf)] : [];
  const most = Math.max(1, free.peak);
  const useful = advise ? whatIf.enough(1, most, (workers) => withWorkers(situation, workers)) : most;
  if (advise) findings.push(...adviseOnLimits(whatIf, useful));
  return {
    seconds: baseline.seconds,
    // Runs that began under a higher limit, and luck in a phase with `need`, can beat what the two figures allow.
    lowerBoundSeconds: Math.min(baseline.seconds, Math.max(free.seconds, baseline.work / limit)),
    criticalPath: pathOf(free),
    criticalPathSeconds: free.seconds,
    workSeconds: baseline.work,
    workers: { limit, useful },
    schedule: advise ? scheduleOf(baseline) : [],
    stranded: baseline.stranded,
    findings,
    partial: whatIf.gaveUp,
  };
}

function scheduleOf({ slots }: Simulation): Timing["schedule"] {
  return slots.map(({ card: { id, key }, start, end }) => ({ id, key, start, end })).sort((a, b) => a.start - b.start);
}

function pathOf({ slots }: Simulation): string[] {
  const keys = [];
  for (let slot = slots.findLast(({ card, start, end }) => end === start + card.expected); slot; slot = slot.cause)
    if (!fansOut(slot.card)) keys.push(slot.card.key);
  return keys.reverse();
}
