import type { InputValues } from "../../board/saved-plan";
import { newId } from "../../system/ids";
import { Link } from "../run/link";
import { type RunOptions, seeThrough } from "../run/run";
import { inPlainWords } from "./output";

/** Returns the exit code. */
export async function start(
  name: string,
  { input, ...options }: RunOptions & { input?: InputValues },
): Promise<number> {
  const link = await Link.open();
  const request = { name, inputs: input, wait: 0, idempotencyKey: newId() };
  const submitted = link.persist((client) => client.startPlan(request), 3).catch(inPlainWords);
  return seeThrough(submitted, options, link);
}
