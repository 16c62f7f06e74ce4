import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../board/config";
import { PROJECT_FILE } from "../../board/project-trust";
import { messageOf } from "../../board/refusal";
import { configWith } from "../../config/project/merge";
import { digestOf, readProject } from "../../config/project/read";
import { realPathOf, rootAbove } from "../../config/project/root";
import { type Finding, fine, problem } from "../../features/setup/checks/finding";
import { findServer } from "../../server/address";
import type { Home } from "../../system/home";
import { connect } from "../connect";

export interface ProjectReport {
  path: string;
  findings: Finding[];
}

/**
 * Says how the project file of the repository that the command is run in stands, which only the server knows. It gives
 * the config back with that file's profiles, if they are trusted.
 */
export async function checkProjectFile(
  home: Home,
  config: Config,
): Promise<{ project?: ProjectReport; config: Config }> {
  const root = rootAbove(realPathOf(process.cwd()));
  const path = join(root ?? "", PROJECT_FILE);
  if (root === undefined || !(existsSync(path) || (await findServer(home)))) return { config };
  const saying = (...findings: Finding[]) => ({ project: { path, findings }, config });
  try {
    const standing = await (await connect()).client.getProject({ dir: root });
    if (standing.status === "none") return { config };
    if (standing.problem) return saying(...standing.problem.split("\n").map(problem));
    const reading = readProject(root, config, () => []);
    const project = reading && digestOf(reading.files) === standing.digest && { settings: reading.settings, way: [] };
    return { ...saying(fine("It loads, and is trusted.")), config: project ? configWith(config, project) : config };
  } catch (error) {
    return existsSync(path) ? saying(problem(`It could not be checked. ${messageOf(error)}`)) : { config };
  }
}
