import { join } from "node:path";
import type { ArchivedSwarm } from "../../../board/archive";
import type { ArchivedCard } from "../../../board/archive/card";
import type { Card } from "../../../board/card";
import { storedTerms } from "../../../board/card-keys";
import { type Pausable, piecesOf, visitEach } from "../../../board/pieces";
import type { Swarm } from "../../../board/swarm";
import { found } from "../../../store/found";
import type { Tables } from "../../../store/store";
import type { Home } from "../../../system/home";
import { renumbered } from "../export/swarm";

interface Destination {
  store: Tables;
  home: Home;
  /** The id in this home of the archive's policy with this number. */
  policyId(number: number): string;
  nextEventId(): number;
}

export function swarmOf(swarm: ArchivedSwarm, board: string, policyId: Destination["policyId"]): Swarm {
  const {
    phases: _,
    cards,
    batches,
    runs,
    usage,
    messages,
    notes,
    holdups,
    events,
    files,
    dependencies,
    ...own
  } = swarm;
  return { ...own, board, shelvedAt: null, policyId: swarm.policy === null ? null : policyId(swarm.policy) };
}

/** Writes all that is in a swarm as it was, except its dependencies, which may lead to a swarm that comes later. */
export function* restoreSwarm(swarm: ArchivedSwarm, to: Destination): Pausable {
  const { store } = to;
  const swarmId = swarm.id;
  for (const [position, phase] of swarm.phases.entries()) store.phases.insert({ ...phase, swarmId, position });
  yield* restoreCards(swarm, store);
  yield* visitEach(swarm.runs, (run) => {
    // No token has an empty hash.
    const unset = { tokenHash: "", awaits: null, claimedBy: null, startCommit: null, briefing: null };
    const own = { swarmId, policyId: to.policyId(run.policy), ledger: run.measures };
    store.archives.runs.insert(Object.assign({}, run, unset, own));
  });
  yield* visitEach(swarm.cards, (card) => restoreResults(card, to));
  yield* restoreHistory(swarm, to);
  yield;
}

/** A batch refers to its parent and a child to its batch, so they are written in turn. */
function* restoreCards({ id: swarmId, cards, batches }: ArchivedSwarm, store: Tables): Pausable {
  const unwritten = new Map(batches.map((batch) => [batch.id, batch]));
  const depths = new Map<string, number>();
  yield* visitEach(cards.entries(), ([position, card]) => {
    const { delegated } = card;
    const batch = delegated && unwritten.get(delegated.batchId);
    if (batch && unwritten.delete(batch.id)) store.batches.insert({ ...batch, hash: batch.fingerprint });
    const depth = delegated ? (depths.get(delegated.parentId) ?? 0) + 1 : 0;
    depths.set(card.id, depth);
    store.cards.insert(cardOf(card, { swarmId, position, depth }));
  });
  for (const batch of unwritten.values()) store.batches.insert({ ...batch, hash: batch.fingerprint });
}

function cardOf(card: ArchivedCard, place: Pick<Card, "swarmId" | "position" | "depth">): Card {
  const { delegated, progress } = card;
  const family = delegated ?? {
    parentId: null,
    batchId: null,
    sequence: null,
    inherited: null,
    role: null,
    item: null,
  };
  // On Node 20, a literal that begins with a spread takes thirty times as long to gain this many keys.
  return Object.assign(Object.assign({}, card, place), family, storedTerms(card), progress);
}

function restoreResults(card: ArchivedCard, { store: { archives }, home }: Destination): void {
  const { id: cardId, handoff, commits } = card;
  const here = (path: string) => join(home.root, path);
  if (handoff) {
    archives.handoffs.insert({
      ...handoff,
      cardId,
      data: handoff.data ?? null,
      artifacts: handoff.artifacts.map(here),
    });
  }
  if (commits) archives.commits.insert({ ...commits, cardId });
  for (const verification of card.verifications) archives.verifications.insert({ ...verification, cardId });
  for (const feedback of card.feedback) archives.feedback.insert({ ...feedback, cardId, actor: feedback.author });
  for (const file of card.attachments) archives.attachments.insert({ ...file, cardId, path: here(file.path) });
}

function* restoreHistory(swarm: ArchivedSwarm, { store, home, nextEventId }: Destination): Pausable {
  const { archives } = store;
  const swarmId = swarm.id;
  const cardsOfRuns = new Map(swarm.runs.map(({ id, cardId }) => [id, cardId]));
  yield* visitEach(swarm.usage, (request) => {
    const cardId = found(cardsOfRuns.get(request.runId), "run", request.runId);
    archives.requests.insert({ ...request, swarmId, cardId, url: request.server });
  });
  const messageIds = swarm.messages.map(({ artifact, ...message }) =>
    archives.messages.insert({ ...message, swarmId, artifact: artifact && join(home.root, artifact) }),
  );
  const noteIds = swarm.notes.map((note) => archives.notes.insert({ ...note, swarmId }));
  const ids = { messageId: new Map(messageIds.entries()), noteId: new Map(noteIds.entries()) };
  yield* visitEach(swarm.holdups, (holdup) => store.holdups.insert({ ...holdup, swarmId }));
  for (const piece of piecesOf(swarm.events)) {
    const asStored = piece.map((event) => ({
      ...event,
      id: nextEventId(),
      swarmId,
      data: renumbered(event.data, ids),
    }));
    yield void store.staging.insertEvents(asStored);
  }
}
