import type { ProgramConfig, Situation } from "./program-config";

/** All that can be done for an unknown program is to set the variables that the provider's own SDK reads. */
export function other({ gateway }: Situation): ProgramConfig {
  if (!gateway) return { env: {} };
  const { url, key, choice } = gateway;
  const openai = { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key };
  const variables = {
    openai,
    "openai-responses": openai,
    anthropic: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key },
    google: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key },
  };
  return { env: { ...variables[choice.api], MUSTER_MODEL: choice.model } };
}
