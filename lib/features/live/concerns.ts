import prettyMs from "pretty-ms";
import type { Spending } from "../../board/budget";
import { hasWorker, type Run } from "../../board/run";
import { shorten } from "../../board/words";
import { CONCERNS, type Concern } from "../../contract/live";
import type { RunPulse } from "../../operations/live-job";

/** A silent run is pointed out after this long, or after half of its "stall" limit if that is sooner. */
export const SILENT_SECONDS = 120;
export const MOST_OF_A_BUDGET = 0.75;
export const TIMES_THE_USUAL = 3;
/** With fewer cards than this, there is no telling what is usual. */
export const FEWEST_PEERS = 3;
/** Below this, a card may cost many times the usual and still cost next to nothing. */
export const LEAST_TOKENS = 50_000;

/** `peers` has what each of the other cards of its swarm and profile has spent. */
export function concernsAbout(run: Run, pulse: RunPulse, spent: Spending, peers: Spending[]): Concern[] {
  const texts = {
    looping: pulse.loop && `It got the same result ${pulse.loop.times} times from: ${shorten(pulse.loop.title, 120)}`,
    silent: !pulse.loop && whySilent(run, pulse),
    costly: nearBudget(run, spent) ?? aboveUsual(spent, peers),
  };
  return CONCERNS.flatMap((kind) => (texts[kind] ? { kind, text: texts[kind] } : []));
}

function whySilent(run: Run, { secondsSinceProgress: seconds }: RunPulse): string | undefined {
  const limit = Math.min(SILENT_SECONDS, (run.profile.stall ?? Number.POSITIVE_INFINITY) / 2);
  // A setup or a check may be silent for long and still be healthy.
  if (seconds === null || seconds < limit || run.stage === "setup" || !hasWorker(run)) return undefined;
  return `It has said nothing new for ${prettyMs(seconds * 1000, { verbose: true, compact: true })}.`;
}

function nearBudget({ profile: { budgetTokens, budgetUsd } }: Run, { tokens, usd }: Spending): string | undefined {
  const share = Math.max(budgetTokens ? tokens / budgetTokens : 0, budgetUsd ? usd / budgetUsd : 0);
  return share >= MOST_OF_A_BUDGET ? `It has spent ${Math.floor(share * 100)}% of its budget.` : undefined;
}

function aboveUsual(spent: Spending, peers: Spending[]): string | undefined {
  if (peers.length < FEWEST_PEERS || spent.tokens < LEAST_TOKENS) return undefined;
  const median = (unit: keyof Spending) => peers.map((peer) => peer[unit]).sort((a, b) => a - b)[peers.length >> 1];
  const unit = spent.usd > 0 && median("usd") ? "usd" : "tokens";
  const times = spent[unit] / (median(unit) || Number.POSITIVE_INFINITY);
  return times >= TIMES_THE_USUAL ? `It has spent ${Math.floor(times)} times what is usual here.` : undefined;
}
