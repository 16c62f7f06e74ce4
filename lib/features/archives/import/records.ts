import { join } from "node:path";
import type { ArchivedSwarm } from "../../../board/archive";
import type { ArchivedCard } from "../../../board/archive/card";
import type { Card } from "../../../board/card";
import { storedTerms } from "../../../board/card-keys";
import { found } from "../../../store/found";
import type { Tables } from "../../../store/store";
import type { Home } from "../../../system/home";
import { newToken, sha256 } from "../../../system/ids";
import { renumbered } from "../export/swarm";

interface Destination {
  store: Tables;
  home: Home;
  board: string;
  /** The id in this home of the archive's policy with this number. */
  policyId(number: number): string;
}

/** Writes all of a swarm as it was, except its dependencies, which may lead to a swarm that comes later. */
export function restoreSwarm(swarm: ArchivedSwarm, to: Destination): void {
  const { store, board } = to;
  const { id: swarmId, policy } = swarm;
  store.swarms.insert({ ...swarm, board, shelvedAt: null, policyId: policy === null ? null : to.policyId(policy) });
  for (const [position, phase] of swarm.phases.entries()) store.phases.insert({ ...phase, swarmId, position });
  restoreCards(swarm, store);
  for (const run of swarm.runs) {
    // Every run needs a hash of its own. Nobody has the token for this one.
    const tokenHash = sha256(newToken());
    store.archives.runs.insert({
      ...run,
      swarmId,
      policyId: to.policyId(run.policy),
      ledger: run.measures,
      awaits: null,
      claimedBy: null,
      startCommit: null,
      briefing: null,
      tokenHash,
    });
  }
  for (const card of swarm.cards) restoreResults(card, to);
  restoreHistory(swarm, to);
}

/** A batch refers to its parent and a child to its batch, so they are written in turn. */
function restoreCards({ id: swarmId, cards, batches }: ArchivedSwarm, store: Tables): void {
  const unwritten = new Map(batches.map((batch) => [batch.id, batch]));
  const depths = new Map<string, number>();
  for (const [position, card] of cards.entries()) {
    const { delegated } = card;
    const batch = delegated && unwritten.get(delegated.batchId);
    if (batch && unwritten.delete(batch.id)) store.batches.insert({ ...batch, hash: batch.fingerprint });
    const depth = delegated ? (depths.get(delegated.parentId) ?? 0) + 1 : 0;
    depths.set(card.id, depth);
    store.cards.insert(cardOf(card, { swarmId, position, depth }));
  }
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
  return { ...card, ...place, ...family, ...storedTerms(card), ...progress };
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

function restoreHistory(swarm: ArchivedSwarm, { store, home }: Destination): void {
  const { archives } = store;
  const swarmId = swarm.id;
  const cardsOfRuns = new Map(swarm.runs.map(({ id, cardId }) => [id, cardId]));
  for (const request of swarm.usage) {
    const cardId = found(cardsOfRuns.get(request.runId), "run", request.runId);
    archives.requests.insert({ ...request, swarmId, cardId, url: request.server });
  }
  const messageIds = swarm.messages.map(({ artifact, ...message }) =>
    archives.messages.insert({ ...message, swarmId, artifact: artifact && join(home.root, artifact) }),
  );
  const noteIds = swarm.notes.map((note) => archives.notes.insert({ ...note, swarmId }));
  const ids = { messageId: new Map(messageIds.entries()), noteId: new Map(noteIds.entries()) };
  for (const holdup of swarm.holdups) store.holdups.insert({ ...holdup, swarmId });
  for (const event of swarm.events) archives.events.insert({ ...event, swarmId, data: renumbered(event.data, ids) });
}
