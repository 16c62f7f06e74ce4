import { branchOf, type Swarm } from "../board/swarm";
import { inheritAnew } from "../plan/inherit";
import { Git } from "../workspaces/git/git";
import { requireHoldout } from "./begin";
import type { Call } from "./call";
import { projectInForce } from "./project/lookup";

/**
 * The owner may have mended a failed rehearsal with a commit, or in the project file. No card has begun, so the swarm can
 * still take both up. Gives what to make of it within the transaction.
 */
export async function findMends(id: string, call: Call): Promise<(swarm: Swarm) => Swarm> {
  const held = call.store.swarms.get(id);
  const { repository } = held;
  if (held.rehearsal?.status !== "held" || !repository || call.actor.role !== "owner") return (swarm) => swarm;
  const git = Git.of(repository, call);
  const isMovable = repository.branch !== null && (await git.tipOf(branchOf(held))) === undefined;
  const commit = (isMovable && (await git.tipOf(repository.branch ?? ""))) || repository.commit;
  const project = projectInForce(held, call);
  const mend = (swarm: Swarm) => ({
    ...inheritAnew(swarm, project, call.config.current),
    repository: { ...repository, commit },
  });
  await requireHoldout(repository, mend(held).holdout, call);
  return mend;
}
