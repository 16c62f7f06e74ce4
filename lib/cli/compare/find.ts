import { Refusal, refuseInput } from "../../board/refusal";
import { connect } from "../connect";

/** A verb that changes things is not to find an experiment by a letter or two of a mistyped key. */
const SHORTEST_PREFIX = 4;

export function wholeId(typed: string, experiments: { id: string }[]): string | undefined {
  const [match, ...others] = experiments.filter(({ id }) => id.startsWith(typed));
  if (others.length > 0)
    refuseInput(`Several experiments have an id that starts with "${typed}". Type more of the id.`);
  return match?.id;
}

/** For a name that was found to be no swarm or card. Throws that error again unless it is an experiment's. */
export async function experimentInstead(typed: string, error: unknown): Promise<string> {
  if (!(error instanceof Refusal) || error.code !== "not_found" || typed.length < SHORTEST_PREFIX) throw error;
  const { client } = await connect();
  const { experiments } = await client.listExperiments({}).catch(() => Promise.reject(error));
  return wholeId(typed, experiments) ?? Promise.reject(error);
}
