import prettyMs from "pretty-ms";
import type { Usage } from "../../board/usage";
import { count, inDollars } from "../../board/words";

export function ago(time: number): string {
  return `${prettyMs(Math.max(1000, Date.now() - time), { compact: true })} ago`;
}

/** So far, if it has not ended. */
export function took(startedAt: number | null, endedAt: number | null): string {
  if (startedAt === null) return "";
  return prettyMs(Math.max(0, (endedAt ?? Date.now()) - startedAt), { unitCount: 2 });
}

export function spent({ inputTokens, outputTokens, usd }: Usage): string {
  const tokens = inputTokens + outputTokens;
  if (tokens === 0 && !usd) return "";
  return `${count(tokens, "token")}, ${usd === null ? "cost unknown" : inDollars(usd)}`;
}
