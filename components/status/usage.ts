import type { Usage } from "@/lib/board/usage";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** "12.4K tokens · $0.03", or null when no model was asked. */
export function describeUsage(usage: Usage): string | null {
  const tokens = describeTokens(usage);
  return tokens && `${tokens} · ${describeCost(usage) ?? "cost unknown"}`;
}

export function describeTokens({ inputTokens, outputTokens }: Usage): string | null {
  const tokens = inputTokens + outputTokens;
  return tokens > 0 ? `${COMPACT.format(tokens)} tokens` : null;
}

export function describeCost({ usd }: Usage): string | null {
  if (usd === null) return null;
  return usd > 0 && usd < 0.01 ? "<$0.01" : `$${usd.toFixed(2)}`;
}
