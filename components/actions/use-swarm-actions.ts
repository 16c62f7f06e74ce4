import { useLastActor } from "@/components/data/events";
import { useMay, useMe } from "@/components/data/me";
import type { SwarmResult } from "@/lib/contract/views";
import type { Action } from "./action";
import { swarmActions } from "./swarm-actions";

/** Those of a swarm's actions that this token may take. */
export function useSwarmActions(swarm: SwarmResult | undefined): ReturnType<typeof swarmActions> {
  const [may, me] = [useMay(), useMe().data?.actor];
  const pauser = useLastActor("swarm.paused", swarm?.status === "paused" ? swarm.id : undefined);
  if (!swarm) return { others: [] };

  // Only the owner may end someone else's pause.
  const mayResume = me?.role === "owner" || (pauser?.role === me?.role && pauser?.name === me?.name);
  const isOffered = ({ verb }: Action) => may(verb.name) && (verb.name !== "resumeSwarm" || mayResume);
  const { primary, others } = swarmActions(swarm);
  return { primary: primary && isOffered(primary) ? primary : undefined, others: others.filter(isOffered) };
}
