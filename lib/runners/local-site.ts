import { enterWorkspace } from "../workspaces/git/nested/visits";
import { prepareProgram } from "./acp/launch";
import { areOpen } from "./acp/open-paths";
import type { RunnerHost } from "./environment";
import { openToolbox } from "./model/tools/toolbox";
import type { Assignment, Job } from "./runner";
import type { Site } from "./site";

export function siteOf(job: Job, host: RunnerHost): Site {
  return job.site ?? localSite(job, host);
}

export function localSite(assignment: Assignment, host: RunnerHost): Site {
  const { workspace, briefing } = assignment;
  return {
    machine: null,
    workspace,
    briefing,
    async openToolbox() {
      // File tools start no process, and can write a repository all the same.
      if (assignment.run.profile.sandbox) await enterWorkspace(assignment, host);
      return openToolbox(assignment, host);
    },
    prepareProgram: (needs) => prepareProgram(needs, assignment, host),
    areOpen: (paths, writes) => areOpen(paths, writes, assignment, host.home),
  };
}
