import { cardsOf, type SwarmNode } from "./nodes";
import { type Obstacle, ObstacleFinder } from "./obstacles";
import { duePhase, isHeldByLoss } from "./progress";

/** Everything in these swarms that waits for a person, with the number of queued cards that each holds up. */
export function findNeeds(swarms: SwarmNode[]): Map<Obstacle, number> {
  const needs = new Map<Obstacle, number>();
  const finder = new ObstacleFinder();
  const add = (obstacle: Obstacle, heldUp: number) => needs.set(obstacle, (needs.get(obstacle) ?? 0) + heldUp);

  for (const swarm of swarms) {
    if (["draft", "cancelled", "done"].includes(swarm.swarm.status)) continue;
    const isStopped = swarm.swarm.status === "failed" && !swarm.swarm.loose;
    const gate = duePhase(swarm);
    if (gate) add(gate, 0);
    for (const node of cardsOf(swarm)) {
      const excused = node.standing === "lost" && !isHeldByLoss(node.phase);
      if (excused) continue;
      // A cancel is a person's own doing, so it is put to them again only once the swarm has stopped for it.
      const hasStopped = node.card.status === "cancelled" && node.standing === "lost" && isStopped;
      if (node.standing === "asking" || node.card.status === "failed" || hasStopped) add(node, 0);
      const obstacle = node.card.status === "queued" ? finder.above(node) : undefined;
      if (obstacle) add(obstacle, 1);
    }
  }
  return needs;
}
