import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { sandboxOf } from "../board/sandbox";
import { whyNoSandbox } from "../sandbox/confine";
import { withPorts } from "../sandbox/ports";
import { withProxy } from "../sandbox/proxy";
import { removeSandbox } from "../sandbox/view";
import { findProgram } from "../system/find-program";
import { enterWorkspace } from "../workspaces/git/nested/visits";
import { ConfinedProcess, type Launch, type LaunchEnd, start } from "./confined-process";
import type { RunnerHost } from "./environment";
import type { Assignment } from "./runner";

/** The one way to start a process that does a card's work, or checks it. */
export async function launch(wanted: Launch, job: Assignment, host: RunnerHost): Promise<LaunchEnd> {
  await job.briefingFile.write();
  const request = { ...wanted, secrets: job.secrets.mask.secrets };
  const terms = sandboxOf(job.run.profile);
  if (!terms) return start(request, host);
  const [program = ""] = request.argv;
  if (!findProgram(program, request.cwd, request.env as NodeJS.ProcessEnv))
    return { kind: "not_started", error: `spawn ${program} ENOENT`, missing: true };
  const obstacle = await whyNoSandbox(host);
  // An agent with file tools alone needs no sandbox.
  if (obstacle && request.isSearch) return start(request, host);
  if (obstacle) return { kind: "not_started", error: obstacle, missing: false };
  if (!job.isClean) await enterWorkspace(job, host);
  const temp = join(job.files.sandbox, request.isScript ? request.id : "tmp");
  mkdirSync(temp, { recursive: true });
  const sandbox = new ConfinedProcess({ terms, temp }, request, job, host);
  try {
    if (terms.network) return await withProxy(sandbox.rulesFor(terms.network), (wayOut) => sandbox.run(wayOut));
    return await withPorts((variables) => sandbox.run({ layers: [], variables }));
  } finally {
    if (request.isScript) await removeSandbox(temp);
  }
}
