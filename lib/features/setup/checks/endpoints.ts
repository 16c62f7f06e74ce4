import type { Config } from "../../../board/config";
import { count, list } from "../../../board/words";
import { findModel, missingKey } from "../../../config/models";
import { type Finding, fine, problem } from "./finding";
import { listModels } from "./models";

/** An endpoint has no proxy of its own, so it is reached as a profile that sets none would reach it. */
export async function checkEndpoint(name: string, config: Config, env: NodeJS.ProcessEnv): Promise<Finding> {
  // The listing is the same whichever model is named.
  const choice = findModel(`${name}/any`, config);
  if (typeof choice === "string") return problem(choice);
  const listing = missingKey(choice, env) ?? (await listModels(choice, config.defaults?.proxy, env));
  if (typeof listing === "string") return problem(listing);
  const { models } = listing;
  if (models.length === 0) return problem(`The endpoint "${name}" answers, but has no model. Load one.`);
  return fine(`It answers, and has ${count(models.length, "model")}: ${list(models, 8)}.`);
}
