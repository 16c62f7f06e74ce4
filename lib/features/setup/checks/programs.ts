import { isAbsolute } from "node:path";
import type { Profile } from "../../../board/profile";
import { programOf } from "../../../runners/acp/presets";
import { isInstalled } from "../installed";
import { type Finding, fine, problem } from "./finding";

/** The first word after any plain assignments, if the shell would take it as it is written. */
const PROGRAM = /^\s*(?:\w+=[^\s"'`$\\]*\s+)*([\w./+-]+)(?=$|[\s;&|<>])/;

export async function checkPrograms(profile: Profile, env: NodeJS.ProcessEnv): Promise<Finding[]> {
  if (profile.kind === "model") {
    const lacksGit = profile.tools.includes("read") && !(await isInstalled("git", env));
    return lacksGit ? [problem("The search tool needs git, which is not on PATH. Install git.")] : [];
  }
  if (profile.kind === "external") return [fine("Its workers are outside Muster, so there is nothing to check here.")];
  if (profile.kind === "command") {
    const program = PROGRAM.exec(profile.command ?? "")?.[1];
    return [program ? await checkProgram(program, env) : fine("Only running its command would show what it starts.")];
  }
  const { argv, install } = programOf(profile);
  return [await checkProgram(argv[0] ?? "", env, install)];
}

async function checkProgram(program: string, env: NodeJS.ProcessEnv, install?: string): Promise<Finding> {
  if (program.includes("/") && !isAbsolute(program)) {
    return fine(`${program} is looked for in each card's workspace, so it is not checked here.`);
  }
  if (await isInstalled(program, env)) return fine(`${program} is installed.`);
  const fix = install ? `Install it: ${install}` : "Install it, put it on PATH, or correct its name in the config.";
  return problem(`There is no program "${program}". ${fix}`);
}
