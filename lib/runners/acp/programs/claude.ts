import { type ProgramConfig, type Situation, TIMEOUT_MS } from "./program-config";

export function claude({ gateway }: Situation): ProgramConfig {
  // Tool search would hide the board's tools until the model thought of looking for them.
  const env = { ENABLE_TOOL_SEARCH: "false", DISABLE_AUTOUPDATER: "1" };
  const mode = "default";
  if (!gateway) return { env, mode };
  const { url, key, choice, dir } = gateway;
  const { context, maxOutput } = choice.settings;
  return {
    mode,
    env: {
      ...env,
      CLAUDE_CONFIG_DIR: dir,
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: key,
      ANTHROPIC_MODEL: choice.model,
      API_TIMEOUT_MS: String(TIMEOUT_MS),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      ...(context && { CLAUDE_CODE_MAX_CONTEXT_TOKENS: String(context) }),
      ...(maxOutput && { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxOutput) }),
    },
  };
}
