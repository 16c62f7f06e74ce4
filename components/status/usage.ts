import type { Usage } from "@/lib/board/usage";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const DOLLARS = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

/** "12.4K tokens (8K cached) · $0.03", or null when no model was asked. */
export function describeUsage(usage: Usage): string | null {
  const tokens = describeTokens(usage);
  if (!tokens) return describeCost(usage);
  const cached = usage.cachedTokens > 0 ? ` (${formatTokens(usage.cachedTokens)} cached)` : "";
  return `${tokens}${cached} · ${describeCost(usage) ?? "cost unknown"}`;
}

/** "12.4K tokens · $0.03", leaving out what is not known. */
export function describeBriefly(usage: Usage): string {
  return [describeTokens(usage), describeCost(usage)].filter(Boolean).join(" · ");
}

function describeTokens({ inputTokens, outputTokens }: Usage): string | null {
  const tokens = inputTokens + outputTokens;
  return tokens > 0 ? `${formatTokens(tokens)} tokens` : null;
}

/** "At least <$0.01" would say nothing, so a known part that small is left out. */
export function describeCost({ usd, knownUsd = 0 }: Usage): string | null {
  if (usd !== null) return formatDollars(usd);
  return knownUsd >= 0.01 ? `at least ${formatDollars(knownUsd)}` : null;
}

export function formatTokens(tokens: number): string {
  return COMPACT.format(tokens);
}

export function formatDollars(usd: number): string {
  return usd > 0 && usd < 0.01 ? "<$0.01" : DOLLARS.format(usd);
}
