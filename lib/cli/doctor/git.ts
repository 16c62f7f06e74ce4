import { type Finding, problem } from "../../features/setup/checks/finding";
import { Git } from "../../workspaces/git/git";

const OLDEST = { major: 2, minor: 31 };

/** Says nothing of a git that will do. */
export async function checkGit(env: NodeJS.ProcessEnv): Promise<Finding[]> {
  const answer = await Git.within(".", { env })
    .run(["--version"])
    .catch(() => undefined);
  const needed = `Worktrees need git ${OLDEST.major}.${OLDEST.minor} or newer`;
  if (answer === undefined) return [problem(`${needed}, and there is none on PATH. Install it.`)];
  const [version, major, minor] = /(\d+)\.(\d+)/.exec(answer) ?? [];
  const isOld = (Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) < 0;
  return isOld ? [problem(`${needed}, and this is ${version}. Upgrade it.`)] : [];
}
