import { isFlagged } from "../board/flag";
import type { PullRequestView } from "../board/github";
import type { Phase } from "../board/phase";
import { atOnce, type Pausable, piecesOf } from "../board/pieces";
import { branchOf, isSettled, type Swarm } from "../board/swarm";
import { type ModelRequest, totalUsage } from "../board/usage";
import { policyWith } from "../config/project/merge";
import type { CardView, PhaseView, SwarmResult, SwarmSummary } from "../contract/views";
import { Graph } from "../scheduler/graph";
import { type CardNode, type PhaseNode, withChildGroups } from "../scheduler/nodes";
import { phaseStatus } from "../scheduler/progress";
import { queueOf } from "../scheduler/queue-order";
import { policyIdOf } from "../store/policies";
import { inSlices } from "../system/slices";
import type { Call, Services, Viewer } from "./call";
import { budgetView, cardViewer } from "./card-view";
import { builtOn } from "./fan-out/built-on";
import { trustedProject } from "./project/lookup";
import { isNarrowed, seesCard } from "./rights";
import { type ShowOptions, showLater } from "./swarm-later";
import { mergeInGit } from "./taken-work";
import { warningsAbout } from "./usable-models";
import { phaseVersion, swarmVersion } from "./versions";
import { waitForSwarm } from "./wait";

const MOST_CARDS_AT_ONCE = 1000;

const PRUNED = "Retention has deleted its cards' events, so its activity and the waits in its report are incomplete.";

export function swarmSummary(swarm: Swarm, { store }: Pick<Services, "store">): SwarmSummary {
  const { id, title, status, board, createdAt, startedAt, settledAt, shelvedAt } = swarm;
  const counts = store.swarms.countCards(id);
  return {
    ...{ id, title, status, standing: store.swarms.standingOf(swarm), board, counts },
    dropped: counts.cancelled > 0 ? store.swarms.countDropped(id) : 0,
    flagged: store.cards.withFlags(id).filter(isFlagged).length,
    ...{ createdAt, startedAt, settledAt, shelvedAt },
  };
}

/** A large swarm's cards may be a little newer than its `lastEventId`. */
export async function swarmResult(id: string, call: Call, options: ShowOptions = {}): Promise<SwarmResult> {
  if (call.isInThread) return showLater(id, options);
  if (options.wait !== undefined) await waitForSwarm(id, options.wait, call);
  return withMergeInGit(await atItsPace(id, readSwarm(id, call, options), call), call);
}

/** A merge with plain git leaves no event. Git is asked only about a settled swarm, since one at work is read often. */
export async function withMergeInGit<View extends SwarmResult>(view: View, viewer: Viewer): Promise<View> {
  const { id, git, status } = view;
  if (!git || git.merged || git.empty || !isSettled(status)) return view;
  // A swarm can be read when its repository is gone.
  const merge = await mergeInGit(id, viewer).catch(() => undefined);
  return merge ? { ...view, git: { ...git, merged: { ...merge, pushed: false, url: null }, unmerged: 0 } } : view;
}

/** A small swarm is read at one moment, and a large one a slice at a time. */
export function atItsPace<Result>(id: string, reading: Pausable<Result>, { store }: Viewer): Result | Promise<Result> {
  return store.cards.nextPosition(id) < MOST_CARDS_AT_ONCE ? atOnce(reading) : inSlices(reading);
}

function* readSwarm(id: string, viewer: Viewer, { brief = false, withoutCards }: ShowOptions): Pausable<SwarmResult> {
  const swarm = yield* readWithoutCards(id, viewer);
  if (withoutCards) return { ...swarm, cards: [] };
  const [cards, requests]: [CardView[], ModelRequest[]] = [[], []];
  const viewOf = cardViewer(viewer, brief);
  const isWhole = !isNarrowed(viewer.scope);
  yield;
  for (const ids of piecesOf(viewer.store.cards.idsOf(id))) {
    yield;
    const cardDetails = viewer.store.cardDetails.withIds(ids).filter(({ card }) => seesCard(card, viewer));
    cards.push(...cardDetails.map(viewOf));
    if (!isWhole) for (const details of cardDetails) for (const request of details.requests) requests.push(request);
  }
  if (isWhole) return { ...swarm, cards };
  const seen = new Set(cards.map((card) => card.id));
  return { ...swarm, cards, usage: totalUsage(requests), queue: swarm.queue.filter((cardId) => seen.has(cardId)) };
}

/** It reads no card whole, so it is quick however large the swarm. Its usage and its queue take in every card. */
export function* readWithoutCards(id: string, services: Viewer): Pausable<Omit<SwarmResult, "cards">> {
  const { store, dispatcher } = services;
  // Whoever follows events from here misses nothing that changes while the rest is read.
  const lastEventId = store.events.lastId();
  const samples = store.cards.samplesOf(id).filter((card) => seesCard(card, services));
  yield;
  const swarm = store.swarms.get(id);
  const summary = swarmSummary(swarm, services);
  const graph = yield* graphOf(swarm, services);
  const node = graph.swarms.get(id);
  const [busy, phases] = [node?.busy ?? 0, store.phases.ofSwarm(id).map((phase) => phaseView(phase, graph))];
  yield;
  const serverLimit = dispatcher.capacity.workers;
  const arriving = services.gateway.budgets.arriving("swarm", id);
  return {
    ...summary,
    goal: swarm.goal,
    dir: swarm.dir,
    profile: swarm.profile,
    loose: swarm.loose,
    workspace: swarm.workspace,
    topology: swarm.topology,
    setup: swarm.setup,
    copy: swarm.copy,
    check: swarm.check,
    protect: swarm.protect,
    holdout: swarm.holdout,
    rehearsal: swarm.rehearsal,
    checking: swarm.finalCheck === "running" && swarm.status !== "cancelled",
    version: swarmVersion(swarm),
    git: gitView(swarm, services),
    pullRequest: pullRequestView(swarm, services),
    inputs: swarm.inputs,
    delegatedBy: null,
    warnings: [
      ...swarm.warnings,
      ...warningsAbout(swarm, samples, services),
      ...(swarm.pruned?.events === undefined ? [] : [PRUNED]),
    ],
    workers: { busy, limit: Math.min(swarm.workers ?? serverLimit, serverLimit), own: swarm.workers },
    usage: totalUsage([...store.requests.subtotalsOfSwarm(id), ...arriving]),
    budget: budgetView(swarm, store.requests.spentBySwarm(id), arriving),
    outdated: isOutdated(swarm, services),
    phases,
    queue:
      node?.phases
        .flatMap(withChildGroups)
        .flatMap(readyFirst)
        .map(({ card }) => card.id) ?? [],
    lastEventId,
  };
}

/** A trial keeps its experiment's policy, or it would not be a fair one. */
function isOutdated(swarm: Swarm, services: Services): boolean {
  if (swarm.policyId === null || swarm.createdBy.role === "experiment") return false;
  return swarm.policyId !== policyIdOf(policyWith(services.config.current, trustedProject(swarm, services)));
}

/** The scheduler does not hold a shelved swarm, so its standing is worked out for this one reading. */
function* graphOf({ id, shelvedAt }: Swarm, { store, dispatcher }: Services): Pausable<Graph> {
  return shelvedAt === null ? dispatcher.scheduler.graph : yield* new Graph().prepare([store.graphs.paged(id)]);
}

/** When its branch last gained or lost work. */
export function lastMovedAt(id: string, store: Services["store"]): number {
  const moves = (["swarm.rebuilt", "swarm.updated"] as const).map((type) => store.events.ofType(type, id)[0]?.at ?? 0);
  return Math.max(store.cards.lastDoneAt(id), ...moves);
}

function gitView(swarm: Swarm, viewer: Viewer): SwarmResult["git"] {
  const { store } = viewer;
  if (!swarm.repository) return null;
  const [merge] = store.events.ofType("swarm.merged", swarm.id);
  const current = merge && lastMovedAt(swarm.id, store) <= merge.at;
  const url = typeof merge?.data.url === "string" ? merge.data.url : null;
  const merged = current
    ? { into: String(merge.data.into), pushed: merge.data.pushed === true, url, at: merge.at }
    : null;
  const { commit: base, branch: into } = swarm.repository;
  const taken = store.events.ofType("swarm.merged", swarm.id).find(({ data }) => !data.pushed);
  const { merged: cards, notTaken, recent: unmerged } = store.commits.countOfSwarm(swarm.id, taken?.at);
  const earlier = builtOn(swarm, viewer);
  const bringsMore = store.cards.lastDoneAt(swarm.id) > 0 && earlier.some((card) => !card.merged || merge);
  const empty = cards === 0 && !bringsMore;
  return { branch: branchOf(swarm), base, into, merged, cards, unmerged, notTaken, builtOn: earlier, empty };
}

export function pullRequestView({ id, shelvedAt }: Swarm, { store, giveWay }: Services): PullRequestView | null {
  const stored = store.pullRequests.find(id);
  if (!stored) return null;
  const { url, number, repo, branch, base, state, draft, closes, checks, reviews, rounds, held, problem } = stored;
  const isOpen = state === "open";
  const isFreed = stored.draftWanted && !stored.draftAsked && store.swarms.get(id).status === "done";
  return {
    ...{ url, number, repo, branch, base, state, draft, closes, checks, reviews, rounds, held, problem },
    fixing: isOpen && stored.round !== null,
    behind: isOpen && (isFreed || lastMovedAt(id, store) > stored.pushedAt),
    followed: isOpen && shelvedAt === null && !giveWay,
  };
}

/** A card that waits for another cannot start ahead of one that waits only for a worker, whatever its priority. */
function readyFirst(node: PhaseNode): CardNode[] {
  const queue = queueOf(node);
  return node.phase.mode === "sequential" ? queue : queue.sort((a, b) => Math.sign(a.unmet) - Math.sign(b.unmet));
}

function phaseView(phase: Phase, graph: Graph): PhaseView {
  const { id, name, mode, workers, need, barrier, onFailure } = phase;
  // The scheduler lets go of a swarm only when all of it is done.
  const node = graph.phases.get(id);
  const gate = phase.approve ? (phase.approvedAt === null ? "closed" : "approved") : null;
  const status = node ? phaseStatus(node) : "done";
  return { id, name, mode, status, workers, need, barrier, onFailure, gate, version: phaseVersion(phase) };
}
