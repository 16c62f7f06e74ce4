import { totalUsage } from "../../board/usage";
import type { Services } from "../../operations/call";

export function figuresOf(swarmId: string, { store }: Services) {
  const requests = store.dossiers.ofSwarm(swarmId).flatMap((dossier) => dossier.requests);
  const { inputTokens, outputTokens, cachedTokens, usd } = totalUsage(requests);
  return {
    turns: requests.length,
    tokens: requests.length > 0 ? inputTokens + outputTokens : null,
    usd,
    promptReuse: inputTokens > 0 ? cachedTokens / inputTokens : null,
    overlap: null,
    peakMemoryBytes: null,
    fallbacks: requests.filter(({ fallback }) => fallback).length,
  };
}
