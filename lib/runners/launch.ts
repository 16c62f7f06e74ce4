import type { Listener } from "../system/processes/processes";
import type { ProcessEnd, ProcessRequest } from "../system/processes/protocol";
import type { RunnerHost } from "./environment";
import type { Assignment } from "./runner";

export interface Launch extends ProcessRequest, Listener {
  signal: AbortSignal;
}

/** The one way to start a process that does a card's work, or checks it. */
export function launch(
  { activity, output, signal, ...request }: Launch,
  _job: Assignment,
  host: RunnerHost,
): Promise<ProcessEnd> {
  return host.processes.run(request, { activity, output }, signal);
}
