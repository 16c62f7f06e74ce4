import type { ArchivedSwarm } from "../../../board/archive";
import { groupBy } from "../../../board/lists";
import { branchOf } from "../../../board/swarm";
import { list } from "../../../board/words";
import { isDirectory } from "../../../system/files";
import { Git } from "../../../workspaces/git/git";

/** Directories and branches stay on record as they were, whether or not this machine has them. `originals` has the branch that each copy lacks. */
export async function warnOfPlaces(
  swarms: ArchivedSwarm[],
  env: NodeJS.ProcessEnv,
  originals?: Map<string, string>,
): Promise<string[]> {
  const warnings = [];
  for (const [dir, users] of groupBy(swarms, ({ dir }) => dir)) {
    if (dir === null || isDirectory(dir)) continue;
    const titles = list(users.map(({ title }) => `"${title}"`));
    warnings.push(`There is no directory ${dir} here. Restore it before you start, resume or retry ${titles}.`);
  }
  for (const swarm of swarms) {
    const { repository, cards, title } = swarm;
    if (!repository || !cards.some(({ commits }) => commits !== null)) continue;
    const branch = branchOf(swarm);
    // The swarms are in by now, so a repository that is gone or broken gets the same advice as one that lacks the branch.
    if (
      await Git.of(repository, { env })
        .tipOf(branch)
        .catch(() => undefined)
    )
      continue;
    const original = originals?.get(swarm.id);
    warnings.push(
      original
        ? `The copy of "${title}" has no branch yet. To see or merge its work, run \`git branch ${branch} ${original}\` in ${repository.root}.`
        : `The work of "${title}" is on the branch ${branch}. Fetch that into ${repository.root} to see or merge it.`,
    );
  }
  return warnings;
}
