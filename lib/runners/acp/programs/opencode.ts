import { BOARD } from "../mcp-servers";
import type { GatewayAccess, ProgramConfig, Situation } from "./program-config";

const HARMLESS = ["read", "list", "glob", "grep", "todowrite"];
/** It wants both limits or neither. */
const ASSUMED_OUTPUT = 8192;

/** It has no mode that asks: left to itself it allows nearly everything, so its rules are what binds it. */
export function opencode({ boardTools, gateway }: Situation): ProgramConfig {
  const allowed = [...HARMLESS, ...boardTools.map((tool) => `${BOARD}_${tool}`)];
  const permission = { "*": "ask", question: "deny", ...Object.fromEntries(allowed.map((tool) => [tool, "allow"])) };
  // A denial would otherwise end its turn, and with that its chance to find another way.
  const config = { permission, experimental: { continue_loop_on_deny: true }, ...(gateway && provider(gateway)) };
  const env = { OPENCODE_DISABLE_AUTOUPDATE: "1", OPENCODE_CONFIG_CONTENT: JSON.stringify(config) };
  if (!gateway) return { env };
  const downloads = ["MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"].map((name) => [
    `OPENCODE_DISABLE_${name}`,
    "1",
  ]);
  return { env: { ...env, ...Object.fromEntries(downloads) } };
}

function provider({ url, key, choice }: GatewayAccess) {
  const { context = 0, maxOutput: output = Math.min(ASSUMED_OUTPUT, Math.floor(context / 4)) } = choice.settings;
  const model = `muster/${choice.model}`;
  const muster = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${url}/v1`, apiKey: key, timeout: false },
    models: { [choice.model]: context ? { limit: { context, output } } : {} },
  };
  return { model, small_model: model, enabled_providers: ["muster"], provider: { muster }, share: "disabled" };
}
