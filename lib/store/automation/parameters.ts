import type { Briefing } from "../../board/briefing";
import type { Run } from "../../board/run";
import { variableOf } from "../../board/saved-plan";
import type { Swarm } from "../../board/swarm";

/** What a briefing holds of the inputs with which its swarm was started. */
export function parametersFor(run: Run, { inputs }: Swarm): Pick<Briefing, "parameters" | "variables"> {
  const entries = Object.entries(inputs);
  if (entries.length === 0) return {};
  const variables = Object.fromEntries(entries.map(([name, value]) => [variableOf(name), value]));
  // A command gets its briefing on standard input, and one such as `sh` or `psql` would carry out what it read there.
  return run.profile.kind === "command" ? { variables } : { parameters: inputs, variables };
}
