import { count } from "../../../board/words";
import type { Finding } from "./order-advice";
import type { Situation } from "./simulate";
import { edited, type WhatIf, withWorkers } from "./what-if";

const ROOM = "that this machine and the models' endpoints can serve that many at once without slowing";

/** One finding for each limit on workers that would save time if it alone were raised. `useful` is the swarm's. */
export function adviseOnLimits(whatIf: WhatIf, useful: number): Finding[] {
  const { situation } = whatIf;
  const { graph, capacity } = situation;
  const overall = Math.min(graph.swarm.workers ?? capacity.workers, capacity.workers);
  const findings: Finding[] = [];
  const consider = (text: string, raised: Situation, edits: Finding["edits"] = []) => {
    const savesSeconds = whatIf.savedBy(raised);
    if (savesSeconds > 0) findings.push({ kind: "limit", text, assumes: ROOM, savesSeconds, edits });
  };

  const allowed = Math.min(useful, capacity.workers);
  if (allowed > overall) {
    const edits = [{ set: { workers: allowed } }];
    consider(`Raise the plan's "workers" from ${overall} to ${allowed}.`, edited(situation, edits), edits);
  }
  if (useful > capacity.workers) {
    const both = graph.swarm.workers !== null && graph.swarm.workers < useful ? `, and the plan's "workers" too` : "";
    consider(
      `Raise "limits.workers" in the config from ${capacity.workers} to ${useful}${both}.`,
      withWorkers(situation, useful),
    );
  }

  for (const { name, workers: limit } of graph.phases) {
    if (limit === null || limit >= overall) continue;
    const editsFor = (workers: number) => [{ phase: name, set: { workers } }];
    const workers = whatIf.enough(limit, overall, (each) => edited(situation, editsFor(each)));
    if (workers > limit)
      consider(
        `Let "${name}" use ${count(workers, "worker")}, not ${limit}.`,
        edited(situation, editsFor(workers)),
        editsFor(workers),
      );
  }

  for (const [name, limit] of capacity.profiles) {
    if (limit >= overall || !graph.cards.some(({ profile }) => profile === name)) continue;
    const raised = (workers: number) => ({
      graph,
      capacity: { ...capacity, profiles: new Map(capacity.profiles).set(name, workers) },
    });
    const workers = whatIf.enough(limit, overall, raised);
    if (workers > limit)
      consider(`Raise "workers" of the profile "${name}" in the config from ${limit} to ${workers}.`, raised(workers));
  }
  return findings;
}
