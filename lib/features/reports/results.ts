import { hasResult } from "../../board/card";
import type { Verification } from "../../board/verification";
import { shorten } from "../../board/words";
import type { Need } from "../../contract/need";
import { type CardResult, LARGE, RISKS, type Risk } from "../../contract/reports";
import type { Call } from "../../operations/call";
import { trustReader } from "../../operations/card-view";
import type { CardDetails } from "../../store/card-details";
import { changesOf } from "./changes";
import { type SwarmHistory, workingRunsOf } from "./history";
import { secondsOf } from "./intervals";
import { countedIn } from "./members";
import { requestsIn, spendingOf } from "./spending";

const RESULT_CHARACTERS = 500;

/** Each card's claim beside its facts, the riskiest first, and otherwise in the order of the plan. */
export async function resultsOf(history: SwarmHistory, needs: Need[], call: Call): Promise<CardResult[]> {
  const { store } = call;
  const trustOf = trustReader(call);
  const undecided = undecidedIn(history, needs);
  const counted = countedIn(history);
  // The store is read before git, so that all of it is of the same moment as the history.
  const judged = store.cardDetails.ofSwarm(history.swarm.id).filter(({ card }) => hasResult(card.status));
  const claims = judged.map((details) => {
    const { card, parent, handoff, latestRun } = details;
    const { id: cardId, key, title, status, detail, role } = card;
    const past = history.cards.get(cardId);
    const runs = past ? workingRunsOf(past) : [];
    return {
      ...{ cardId, key, title, parent, status, role },
      counted: counted.has(cardId),
      ...trustOf(details),
      text: shorten(((card.dropped ? null : handoff?.summary) ?? detail ?? "").trim(), RESULT_CHARACTERS),
      attempts: latestRun?.attempt ?? 0,
      seconds: runs.length > 0 ? secondsOf(runs) : null,
      checks: details.passed.some(isCheck) ? checksOf(details, store.verifications.ofCard(cardId)) : [],
      usd: spendingOf(requestsIn(runs)).usd,
      usedModel: runs.some(({ kind, requests }) => kind !== "command" || requests.length > 0),
      dropped: card.dropped !== null,
    };
  });
  const changes = await changesOf(history, call);
  return claims
    .map((claim) => ({ ...claim, change: changes.get(claim.cardId) ?? null }))
    .map((result) => ({ ...result, risk: undecided.has(result.cardId) ? "decision" : riskOf(result) }))
    .sort((a, b) => RISKS.indexOf(a.risk) - RISKS.indexOf(b.risk));
}

/** The cards that a person has to review, or to retry, mark done or drop. */
function undecidedIn({ swarm, cards }: SwarmHistory, needs: Need[]): Set<string | null> {
  const lost = [...cards.values()].filter(
    ({ status, parentId, surplus }) => swarm.status === "failed" && status !== "done" && parentId === null && !surplus,
  );
  return new Set([
    ...needs.flatMap(({ kind, cardId }) => (kind === "flag" ? [] : cardId)),
    ...lost.map(({ id }) => id),
  ]);
}

function riskOf({ status, counted, trust, change }: Omit<CardResult, "risk">): Risk {
  if (status !== "done" || !counted) return "rest";
  if (trust === "flagged" || trust === "unverified") return trust;
  const isLarge = change && (change.files >= LARGE.files || change.added + change.removed >= LARGE.lines);
  return isLarge ? "large" : "rest";
}

/** What passed before the last failure was other work, and a check that is now broken holds no longer. */
function checksOf({ card }: CardDetails, verifications: Verification[]): string[] {
  const latest = verifications.slice(verifications.findLastIndex(({ passed }) => !passed) + 1);
  const broken = card.flags?.flatMap(({ kind, check }) => (kind === "broken" ? check : [])) ?? [];
  return [...new Set(latest.flatMap(({ kind, by }) => (isCheck(kind) && !broken.includes(by) ? by : [])))];
}

function isCheck(kind: Verification["kind"]): boolean {
  return kind === "check" || kind === "merged";
}
