import type { Profile } from "../../../board/profile";
import { sandboxOf } from "../../../board/sandbox";
import { type GatewayAccess, type ProgramConfig, type Situation, TIMEOUT_MS } from "./program-config";

export function codex({ permissions, gateway }: Situation): ProgramConfig {
  // In its mode for editing a workspace, any command may change the workspace unasked. In this one each change asks.
  const mode = permissions === "all" ? "agent-full-access" : "read-only";
  const env = { NO_BROWSER: "1", INITIAL_AGENT_MODE: mode };
  if (!gateway) return { env, mode };
  return { mode, env: { ...env, CODEX_HOME: gateway.dir }, files: { "config.toml": settings(gateway) } };
}

/** Its only mode with no sandbox of its own never asks, and on macOS one sandbox cannot start within another. */
export function whyCodexCannotAsk(profile: Profile): string | undefined {
  if (profile.agent !== "codex" || profile.permissions === "all") return undefined;
  if (process.platform === "linux" || !sandboxOf(profile)) return undefined;
  return (
    "Codex asks only from within a sandbox of its own, which macOS cannot start inside Muster's. " +
    'Remove "permissions" from its profile, or put "sandbox: false" there.'
  );
}

function settings({ url, choice }: GatewayAccess): string {
  const values = {
    model: choice.model,
    model_provider: "muster",
    model_context_window: choice.settings.context,
    check_for_update_on_startup: false,
    "analytics.enabled": false,
    "feedback.enabled": false,
    "features.plugins": false,
    "features.apps": false,
    "model_providers.muster.name": "Muster",
    "model_providers.muster.base_url": `${url}/v1`,
    "model_providers.muster.env_key": "MUSTER_TOKEN",
    "model_providers.muster.wire_api": "responses",
    "model_providers.muster.stream_idle_timeout_ms": TIMEOUT_MS,
  };
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("");
}
