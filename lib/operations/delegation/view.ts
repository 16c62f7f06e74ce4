import type { Child } from "../../board/briefing";
import { hasEnded } from "../../board/card";
import type { Batch } from "../../board/delegation";
import { handoffOf } from "../../board/handoff";
import { CARD_STATUSES, type CardStatus } from "../../board/transitions";
import { totalUsage } from "../../board/usage";
import { count } from "../../board/words";
import type { Delegation } from "../../contract/delegations";
import type { CardView, SwarmResult } from "../../contract/views";
import type { Services } from "../call";
import { budgetView, cardViews } from "../card-view";

export function delegationView(id: string, cards: CardView[]): Delegation {
  const results = cards.map(({ id, key, title, status, handoff, error, waitingOn, endedAt }) => {
    const unfinished = handoffOf(error ?? (status === "cancelled" ? "It was cancelled." : ""));
    return { id, key, title, status, ...((status === "done" && handoff) || unfinished), endedAt, waitingOn };
  });
  // A task that is stranded below a failure will not move, so there is nothing to wait for.
  const open = cards.filter(({ status, waitingOn }) => !hasEnded(status) && waitingOn?.kind !== "failure");
  const done = `${cards.filter(({ status }) => status === "done").length} of ${count(cards.length, "task")} done`;
  if (open.length === 0) return { id, status: verdictOn(cards), text: `Finished, with ${done}.`, results };
  const stuck = open.every(({ waitingOn }) => FOR_A_PERSON.includes(waitingOn?.kind ?? ""));
  const state = stuck ? "Waiting for a person" : "Still running";
  const text = `${state}, with ${done}. The work goes on: wait again with the id ${id}.`;
  return { id, status: stuck ? "needs_you" : "running", text, results };
}

const FOR_A_PERSON = [
  "answer",
  "permission",
  "budget",
  "attention",
  "conflict",
  "review",
  "reviews",
  "profile",
  "blocked",
];

/** A card that submits a plan gets children, and is answered as if they were a swarm. */
export function batchAsSwarm(batch: Batch, services: Services, brief?: boolean): SwarmResult {
  const { store, dispatcher } = services;
  const swarm = store.swarms.get(store.cards.get(batch.parentId).swarmId);
  const cardDetails = store.cardDetails.ofBatch(batch.id);
  const cards = cardViews(cardDetails, services, brief);
  const over = cards.every(({ status }) => hasEnded(status));
  const status = over ? verdictOn(cards) : "running";
  const tally = CARD_STATUSES.map((each) => [each, cards.filter((card) => card.status === each).length]);
  const counts = Object.fromEntries(tally) as Record<CardStatus, number>;
  // A batch cannot be edited, so its version never changes.
  const version = batch.id;
  const phase = { id: batch.id, name: cards[0]?.phase ?? "", mode: batch.mode, status, version } as const;
  return {
    id: batch.id,
    title: batch.title,
    status,
    standing: status === "failed" && counts.failed === 0 ? "stopped" : status,
    board: swarm.board,
    counts,
    dropped: cards.filter(({ dropped }) => dropped).length,
    createdAt: batch.createdAt,
    startedAt: batch.createdAt,
    settledAt: over ? Math.max(...cards.map(({ endedAt }) => endedAt ?? 0)) : null,
    goal: swarm.goal,
    dir: swarm.dir,
    profile: swarm.profile,
    loose: false,
    workspace: swarm.workspace,
    topology: swarm.topology,
    ...{ setup: swarm.setup, copy: swarm.copy, check: null, protect: swarm.protect, holdout: swarm.holdout },
    rehearsal: null,
    checking: false,
    flagged: cards.filter(({ trust }) => trust === "flagged").length,
    version,
    git: null,
    pullRequest: null,
    inputs: swarm.inputs,
    delegatedBy: batch.parentId,
    warnings: [],
    workers: { busy: counts.running, limit: dispatcher.capacity.workers, own: null },
    usage: totalUsage(cardDetails.flatMap(({ requests }) => requests)),
    budget: budgetView(swarm, store.requests.spentBySwarm(swarm.id)),
    outdated: false,
    phases: [{ ...phase, workers: null, need: null, barrier: true, onFailure: "continue", gate: null }],
    cards,
    queue: cards.filter((card) => card.status === "queued").map(({ id }) => id),
    shelvedAt: null,
    lastEventId: store.events.lastId(),
  };
}

function verdictOn(cards: Pick<Child, "status">[]): "done" | "failed" {
  return cards.every(({ status }) => status === "done") ? "done" : "failed";
}
