import { prepareProgram } from "./acp/launch";
import { areOpen } from "./acp/open-paths";
import type { Machine } from "./environment";
import { openToolbox } from "./model/tools/toolbox";
import type { Assignment, Job } from "./runner";
import type { Site } from "./site";

export function siteOf(job: Job, machine: Machine): Site {
  return job.site ?? localSite(job, machine);
}

export function localSite(assignment: Assignment, machine: Machine): Site {
  const { workspace, briefing } = assignment;
  return {
    machine: null,
    workspace,
    briefing,
    openToolbox: () => openToolbox(assignment, machine),
    prepareProgram: (needs) => prepareProgram(needs, assignment, machine),
    areOpen: (paths, writes) => areOpen(paths, writes, workspace, machine.home),
  };
}
