import type { Config } from "../board/config";
import { type AgentProgram, chainOf, type Profile } from "../board/profile";
import type { Api } from "../board/providers";
import { findModel, usesGateway } from "./models";

/** The model API that each program speaks. */
export const PROTOCOL_OF: Record<AgentProgram, Api> = {
  claude: "anthropic",
  codex: "openai-responses",
  gemini: "google",
  opencode: "openai",
};

/** The gateway translates nothing, so every model in an ACP profile's chain must speak the program's protocol. */
export function protocolMismatch(profile: Profile, config: Config): string | undefined {
  if (profile.kind !== "acp" || !usesGateway(profile, config)) return undefined;
  const choices = chainOf(profile).map((reference) => findModel(reference, config));
  const known = choices.filter((choice) => typeof choice !== "string");
  const wanted = profile.agent ? PROTOCOL_OF[profile.agent] : known[0]?.api;
  const odd = known.find(({ api }) => api !== wanted);
  if (!odd) return undefined;
  const speaks = `${profile.agent ?? "its first model"} speaks "${wanted}"`;
  return `The endpoint "${odd.endpointName}" has api "${odd.api}", but ${speaks}, and Muster translates nothing. Choose an endpoint with that api.`;
}
