import type { SwarmResult } from "../contract/views";

/*
 * Only the server's own thread knows why each card waits, and hears when a swarm has settled. An operation on another thread
 * therefore leaves a note in place of the swarm that it would show, as its whole output or as a field of that.
 */

export interface ShowOptions {
  brief?: boolean;
  withoutCards?: boolean;
  /** Seconds to wait first, for it to settle. */
  wait?: number;
}

interface Note {
  swarmToShow: string;
  options: ShowOptions;
}

export function showLater(id: string, options: ShowOptions): SwarmResult {
  return { swarmToShow: id, options } satisfies Note as unknown as SwarmResult;
}

export function isUnfinished(output: unknown): output is object {
  return typeof output === "object" && output !== null && [output, ...Object.values(output)].some(isNote);
}

export async function finished(output: object, show: (id: string, options: ShowOptions) => Promise<SwarmResult>) {
  const fill = async (value: unknown) => (isNote(value) ? show(value.swarmToShow, value.options) : value);
  if (isNote(output)) return fill(output);
  const entries = Object.entries(output).map(async ([name, value]) => [name, await fill(value)]);
  return Object.fromEntries(await Promise.all(entries));
}

function isNote(value: unknown): value is Note {
  return typeof value === "object" && value !== null && "swarmToShow" in value;
}
