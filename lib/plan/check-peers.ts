import type { PlannedCard } from "../board/plan";
import type { Fault, Path } from "../board/refusal";
import type { Swarm } from "../board/swarm";

/** `objection` says what is wrong with a key that names no card of the swarm. */
export function* checkPeers(
  { key, peers }: PlannedCard,
  cardPath: Path,
  topology: Swarm["topology"] | undefined,
  objection: (key: string) => string | undefined,
): Generator<Fault> {
  if (peers === undefined) return;
  const path = [...cardPath, "peers"];
  if (topology !== "hybrid") {
    yield { path, message: '"peers" is for a swarm with "topology: hybrid". Set that in the plan, or remove the key.' };
    return;
  }
  for (const peer of new Set(peers)) {
    const message = peer === key ? `${key} cannot be its own peer. Remove it from "peers".` : objection(peer);
    if (message) yield { path, message };
  }
}
