import { type Finding, problem } from "../../features/setup/checks/finding";
import { Git } from "../../workspaces/git/git";
import { GIT_NEEDED, whyGitIsTooOld } from "../../workspaces/git/repository";

/** Says nothing of a git that will do. */
export async function checkGit(env: NodeJS.ProcessEnv): Promise<Finding[]> {
  const fault = await whyGitIsTooOld(Git.within(".", { env })).catch(
    () => `${GIT_NEEDED}, and there is none on PATH. Install it.`,
  );
  return fault ? [problem(fault)] : [];
}
