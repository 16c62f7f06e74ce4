import type { Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import { Git } from "../workspaces/git/git";
import { RunSecrets } from "../workspaces/secrets/run-secrets";
import { type Tracking, trackedIn, trackedOnBranch } from "../workspaces/secrets/tracking";
import { cardBranchOf } from "../workspaces/workspace";
import type { RunServices } from "./run-services";

export function secretsOf(
  live: { run: Run; signal: AbortSignal },
  { swarm, workspace }: { swarm: Swarm; workspace: string },
  { config, env }: Pick<RunServices, "config" | "env">,
): RunSecrets {
  const { run } = live;
  const { repository, copy } = swarm;
  const tracking: Tracking = async (paths) => {
    const user = { env, signal: live.signal, run };
    if (repository)
      return trackedOnBranch(Git.of(repository, user), cardBranchOf(swarm, run.cardId), repository.prefix, paths);
    return workspace === swarm.dir ? trackedIn(Git.within(workspace, user), paths) : [];
  };
  return new RunSecrets({ workspace, copy, tracking, profile: run.profile, env }, config.current);
}
