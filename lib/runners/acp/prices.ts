import type { AgentProgram, Profile } from "../../board/profile";
import { PROVIDER_NAMES, type ProviderName } from "../../board/providers";
import type { Outcome } from "../../board/run";
import { listedCost } from "../../gateway/catalogue";
import type { Tokens } from "../../gateway/exchange";
import { titleOf } from "./presets";
import { needsAttention } from "./trouble";

/** These programs report tokens and never a cost, and run only one provider's models. */
const SILENT_ON_COST: Partial<Record<AgentProgram, ProviderName>> = { codex: "openai", gemini: "google" };
const NO_TOKENS: Tokens = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };

/** What a program's tokens cost at its provider's API prices, or null if the catalogue does not know its model. */
export function listedCostOf({ agent }: Profile, model: string, tokens: Tokens): number | null {
  // OpenCode names a model provider/model. Codex adds its effort, as model[high] or model/high.
  const [first = "", ...rest] = model.split("/");
  const named = agent === "opencode" ? PROVIDER_NAMES.find((name) => name === first) : undefined;
  const listed = named
    ? { provider: named, model: rest.join("/") }
    : { provider: (agent && SILENT_ON_COST[agent]) || undefined, model: first.replace(/\[.*/, "") };
  return listedCost(listed, tokens) ?? null;
}

/** Whether it is known, before a turn is spent, that the turn will have no cost. */
export function isSureToLackPrice(profile: Profile, model: string): boolean {
  return Boolean(profile.agent && SILENT_ON_COST[profile.agent]) && listedCostOf(profile, model, NO_TOKENS) === null;
}

export function blockedForPrice(profile: Profile): Outcome {
  const fix = `Give the profile a "model" that Muster has a price for, or one at an endpoint with "prices", and have the swarm adopt the config.`;
  return needsAttention(
    `${titleOf(profile)} reports no cost on its own login, so a limit in USD cannot hold it. ${fix}`,
  );
}
