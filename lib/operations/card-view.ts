import type { Budget, Spending } from "../board/budget";
import { startOf } from "../board/candidate";
import type { Card } from "../board/card";
import { keyedTerms } from "../board/card-keys";
import { fansOut, isOnSwarmsBranch } from "../board/fan-out";
import { openFlags } from "../board/flag";
import { findProfile, override, type Profile, profileFor } from "../board/profile";
import type { Run } from "../board/run";
import { labelsOf } from "../board/run-labels";
import { weighEvidence } from "../board/trust";
import { type Metered, totalUsage } from "../board/usage";
import { shorten } from "../board/words";
import type { BudgetView, CardDetail, CardView } from "../contract/views";
import { plannedCard } from "../plan/export";
import { explainer } from "../scheduler/reasons";
import type { CardDetails } from "../store/card-details";
import { found } from "../store/found";
import { cardBranchOf, workspaceOf } from "../workspaces/workspace";
import type { Viewer } from "./call";
import { hasMergedMember } from "./fan-out/family";
import { whyNeverReopened } from "./follow-up";
import { messagesOfCard } from "./messages/view";
import { seesCard, seesOutput } from "./rights";
import { policyIn } from "./staffing";
import { takenInto } from "./taken-work";
import { cardVersion } from "./versions";

const BRIEF_CHARACTERS = 300;

export function cardViews(cardDetails: CardDetails[], viewer: Viewer, brief = false): CardView[] {
  return cardDetails.map(cardViewer(viewer, brief));
}

/** Use one viewer for all the cards of a swarm, so that a cause which holds up many of them is found only once. */
export function cardViewer(viewer: Viewer, brief: boolean): (details: CardDetails) => CardView {
  const { store, dispatcher, gateway, clock } = viewer;
  const explain = explainer(dispatcher.scheduler, clock.now(), store.cards.get);
  const cut = (text: string) => (brief ? shorten(text, BRIEF_CHARACTERS) : text);
  const trustOf = trustReader(viewer);
  return ({ card, phase, after, parent, sequence, handoff, passed, isUnchanged, latestRun, workedMs, requests }) => ({
    id: card.id,
    key: card.key,
    title: card.title,
    swarmId: card.swarmId,
    phase,
    profile: card.profile,
    run: card.command && cut(card.command),
    url: card.url,
    status: card.status,
    after,
    parent,
    parentId: card.parentId,
    sequence,
    each: card.each,
    bestOf: card.bestOf,
    role: card.role,
    stage: (card.status === "running" && latestRun?.stage) || null,
    machine: latestRun?.machine ?? null,
    priority: card.priority,
    estimate: card.estimate,
    attempts: latestRun?.attempt ?? 0,
    waitingOn: explain(card),
    error: card.status === "failed" || card.status === "cancelled" ? card.detail && cut(card.detail) : null,
    handoff: handoff && { ...handoff, summary: cut(handoff.summary), data: brief ? null : handoff.data },
    step: card.step,
    dropped: card.dropped !== null,
    surplus: card.surplus,
    review: card.review,
    rounds: card.rounds,
    model: requests.at(-1)?.model ?? null,
    fallback: requests.at(-1)?.fallback ?? false,
    usage: totalUsage(
      card.status === "running" ? [...requests, ...gateway.budgets.arriving("card", card.id)] : requests,
    ),
    activity:
      card.status === "running" && seesOutput(card.swarmId, viewer) ? dispatcher.supervisor.activityOf(card.id) : null,
    startedAt: latestRun?.startedAt ?? null,
    endedAt: card.endedAt,
    workedSeconds: (workedMs + stoppingMs(card, latestRun)) / 1000,
    ...trustOf({ card, handoff, passed, isUnchanged }),
  });
}

/** The run of a card that was cancelled is live until its processes are gone, but its work ended with the card. */
function stoppingMs({ endedAt }: CardDetails["card"], run: CardDetails["latestRun"]): number {
  return run?.endedAt === null && endedAt !== null ? Math.max(0, endedAt - run.startedAt) : 0;
}

type Evidence = Pick<CardDetails, "card" | "handoff" | "passed" | "isUnchanged">;

const MOST_FLAGS_OF_MEMBERS = 10;

export function trustReader({ store }: Viewer) {
  const policyIds = new Map<string, string | null>();
  function trustOfOwn({ card, passed, isUnchanged }: Evidence): Pick<CardView, "verifiedBy" | "trust" | "flags"> {
    const { swarmId, profile } = card;
    function isCommand(): boolean {
      if (profile === null) return true;
      if (!policyIds.has(swarmId)) policyIds.set(swarmId, store.swarms.get(swarmId).policyId);
      const policy = store.policies.get(policyIds.get(swarmId) ?? null);
      return !policy || findProfile(policy, profile)?.kind === "command";
    }
    const flags = openFlags(card.flags);
    const { verifiedBy, trust } = weighEvidence({ passed, flags, isUnchanged, isCommand });
    return { verifiedBy, trust, flags };
  }

  /** A card that fans out is trusted only as far as its least trusted member. */
  return (evidence: Evidence): ReturnType<typeof trustOfOwn> => {
    const { card, handoff } = evidence;
    // A dropped card's handoff is there to be read, and nothing vouches for it or doubts it.
    if (!handoff || card.dropped) return { verifiedBy: [], trust: null, flags: [] };
    if (!fansOut(card)) return trustOfOwn(evidence);
    const members = store.cardDetails.ofParent(card.id);
    // It was marked done without them.
    const hasGaps = members.some(
      ({ card: { role, status, dropped } }) => role === "item" && status === "failed" && !dropped,
    );
    const makers = members
      .filter((each) => each.card.status === "done" && each.card.role !== "candidate")
      .map((each) => ({ key: each.card.key, ...trustOfOwn(each) }));
    const has = (trust: CardView["trust"]) => makers.some((each) => each.trust === trust);
    const verifiedBy =
      makers[0]?.verifiedBy.filter((kind) => makers.every((each) => each.verifiedBy.includes(kind))) ?? [];
    const theirs = makers.flatMap(({ key, flags }) =>
      flags.map(({ kind, text }) => ({ kind, text: `${key}: ${text}` })),
    );
    const flags = [...openFlags(card.flags), ...theirs.slice(0, MOST_FLAGS_OF_MEMBERS)];
    if (has("flagged")) return { verifiedBy: [], trust: "flagged", flags };
    if (hasGaps || has("unverified")) return { verifiedBy: [], trust: "unverified", flags };
    return verifiedBy.length > 0 ? { verifiedBy, trust: "verified", flags } : { verifiedBy: [], trust: null, flags };
  };
}

/** `arriving` is the usage so far of answers that are not yet on record. */
export function budgetView(
  { budgetTokens: tokens, budgetUsd: usd }: Budget,
  spent: Spending,
  arriving: Metered[] = [],
): BudgetView {
  const more = totalUsage(arriving);
  const spentUsd = arriving.reduce((total, usage) => total + (usage.usd ?? 0), spent.usd);
  return { tokens, usd, spentTokens: spent.tokens + more.inputTokens + more.outputTokens, spentUsd };
}

export async function cardDetail(id: string, services: Viewer): Promise<CardDetail> {
  const { store } = services;
  const card = store.cards.get(id);
  const detail = storedDetail(card, services);
  const isOwnResult = card.status === "done" && isOnSwarmsBranch(card);
  const mayReopen = isOwnResult && whyNeverReopened(card, store) === undefined;
  // A card can be read when its repository is gone.
  const mergedInto = (isOwnResult && (await takenInto(card, services).catch(() => undefined))) || null;
  return { ...detail, mergedInto, reopenable: mayReopen && mergedInto === null };
}

function storedDetail(card: Card, services: Viewer): Omit<CardDetail, "mergedInto" | "reopenable"> {
  const { store } = services;
  const { id } = card;
  const swarm = store.swarms.get(card.swarmId);
  const runs = store.runs.ofCard(id);
  // Finding a card's events means reading all of its swarm's events, and a card with one run needs none.
  const labels = labelsOf({ ...card, runs, events: runs.length > 1 ? store.events.ofCard(card) : [] });
  const profile = profileFor(card, policyIn(swarm, services));
  const commits = store.commits.ofCard(id);
  const hasChange = commits !== undefined && startOf(commits) !== commits.head;
  const isMerged = commits !== undefined && store.commits.wasMerged(id);
  const hasBegun = swarm.repository !== null && !fansOut(card) && runs.length > 0;
  const hasBranch = card.status === "done" ? hasChange && !isMerged : hasBegun;
  const isSeen = (link: { id: string }) => !services.scope || seesCard(store.cards.get(link.id), services);
  return {
    ...{ id, key: card.key, title: card.title, ...keyedTerms(card) },
    ...found(cardViews(store.cardDetails.ofCard(id), services)[0], "card", id),
    ...(card.item && { item: card.item.value }),
    workspace: workspaceOf(card, swarm, services),
    branch: hasBranch ? cardBranchOf(swarm, id) : null,
    changed: fansOut(card) ? hasMergedMember(card, store) : hasChange && (isMerged || card.status !== "done"),
    leftOut: commits?.leftOut ?? null,
    verifications: store.verifications.ofCard(id),
    planned: plannedCard(card, swarm),
    version: cardVersion(card, swarm),
    resolvedProfile: profile
      ? withSandboxOf(
          runs.findLast(({ purpose }) => purpose === "work"),
          profile,
        )
      : null,
    budget: budgetView(profile ?? card, store.requests.spentByCard(id), services.gateway.budgets.arriving("card", id)),
    prerequisites: store.dependencies.prerequisitesOf(id).filter(isSeen),
    dependents: store.dependencies.dependentsOf(id).filter(isSeen),
    comments: store.feedback.commentsOn(id),
    told: store.feedback.directionsTo(id).filter(({ at }) => at >= (runs.at(-1)?.startedAt ?? 0)),
    attachments: store.attachments.ofCard(id),
    messages: messagesOfCard(id, services),
    children: cardViews(store.cardDetails.ofParent(id), services, true),
    runs: runs.map(({ swarmId, cardId, tokenHash, policyId, awaits, ...run }, index) => ({
      ...run,
      label: labels[index] ?? "",
      usage: totalUsage(store.requests.ofRun(run.id)),
    })),
  };
}

/** Whether a card is confined is settled for each run, and decides what an agent program may do by default. */
function withSandboxOf(run: Run | undefined, profile: Profile): Profile {
  if (run?.profile.sandbox === undefined) return profile;
  const { sandbox, permissions, sources } = run.profile;
  const settled = override(profile, sources.sandbox ?? "built-in", { sandbox });
  return profile.sources.permissions === "built-in" ? { ...settled, permissions } : settled;
}
