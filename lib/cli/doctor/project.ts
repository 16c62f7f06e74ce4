import { existsSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_FILE } from "../../board/project";
import { messageOf } from "../../board/refusal";
import { realPathOf, rootAbove } from "../../config/project/root";
import { type Finding, fine, problem } from "../../features/setup/checks/finding";
import { findServer } from "../../server/address";
import type { Home } from "../../system/home";
import { connect } from "../connect";

export interface ProjectReport {
  path: string;
  findings: Finding[];
}

/** Says nothing outside a repository that has a project file. Only the server knows what is trusted. */
export async function checkProjectFile(home: Home): Promise<ProjectReport | undefined> {
  const root = rootAbove(realPathOf(process.cwd()));
  if (root === undefined) return undefined;
  const path = join(root, PROJECT_FILE);
  if (!existsSync(path) && !(await findServer(home))) return undefined;
  try {
    const project = await (await connect()).client.getProject({ dir: root });
    if (project.status === "none") return undefined;
    return { path, findings: project.problem?.split("\n").map(problem) ?? [fine("It loads, and is trusted.")] };
  } catch (error) {
    return existsSync(path) ? { path, findings: [problem(`It could not be checked. ${messageOf(error)}`)] } : undefined;
  }
}
