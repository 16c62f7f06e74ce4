import { systemClock, withTimeout } from "../../../system/clock";
import type { Listener } from "../../../system/processes/processes";
import { processId } from "../../../system/processes/protocol";
import type { Boundary } from "../../../workspaces/boundary";
import type { Launch, LaunchEnd } from "../../confined-process";
import type { RunnerHost } from "../../environment";
import { launch } from "../../launch";
import type { Assignment } from "../../runner";

/** The most that a tool returns, however much there is. */
export const RESULT_CHARACTERS = 400_000;

/** What a run's built-in tools work with. */
export interface ToolContext {
  job: Assignment;
  host: RunnerHost;
  boundary: Boundary;
}

interface ToolProcess extends Pick<Launch, "argv" | "env" | "input" | "isSearch">, Listener {
  seconds: number;
  /** A daemon leaves no sign of itself when its parent exits cleanly, and is found only by a search. */
  mayLeaveDaemon?: boolean;
}

/** Runs a program in the workspace. If it ends as `stopped` though `signal` has not fired, its time ran out. */
export async function runProgram(
  { job, host }: ToolContext,
  request: ToolProcess,
  signal: AbortSignal,
): Promise<LaunchEnd> {
  const { seconds, mayLeaveDaemon, ...program } = request;
  const started = { ...program, id: processId(job.run.id), cwd: job.workspace };
  const run = (stop: AbortSignal) => launch({ ...started, signal: stop }, job, host);
  const end = await withTimeout(systemClock, seconds * 1000, [signal], run);
  if (mayLeaveDaemon) await host.processes.endLeftovers([started.id]);
  return end;
}
