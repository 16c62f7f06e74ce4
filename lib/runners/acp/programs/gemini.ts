import type { ProgramConfig, Situation } from "./program-config";

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

export function gemini({ gateway }: Situation): ProgramConfig {
  // In a directory that it does not trust it connects to no MCP server, the board's included.
  const env = { GEMINI_CLI_TRUST_WORKSPACE: "true", NO_BROWSER: "1" };
  const mode = "default";
  if (!gateway) return { env, mode };
  const { url, key, choice, dir } = gateway;
  return {
    mode,
    env: { ...env, GEMINI_CLI_HOME: dir, GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key, GEMINI_MODEL: choice.model },
    files: { ".gemini/settings.json": JSON.stringify(SETTINGS) },
  };
}
