import { isDeepStrictEqual } from "node:util";
import type { Dependency } from "../../board/card";
import { groupBy } from "../../board/lists";
import { atOnce, type Pausable, visitEach } from "../../board/pieces";
import { Refusal } from "../../board/refusal";
import { keepCardsInTrash, keepPhasesInTrash } from "../../operations/trash";
import type { SwarmRecords } from "../../plan/records";
import type { Transaction } from "../../store/transaction";
import type { Home } from "../../system/home";
import type { Past } from "./importer";
import type { Proposal } from "./proposal";

export function saveProposal(tx: Transaction, proposal: Proposal, home: Home): Proposal & { trashed: string[] } {
  const { draft, source, filed, pasts } = proposal;
  const records = draft ? inPlaceOf(draft, proposal.records) : proposal.records;
  const plan = JSON.stringify(filed);
  const trashed = draft ? rewrite(tx, draft, records, home) : [];
  function* pastsOfCards(): Pausable {
    yield void tx.write.imports.save({ swarmId: records.swarm.id, source, plan });
    yield* visitEach(records.cards, ({ id, key, status }) => {
      const { comments = [], handoff } = pasts.get(key) ?? {};
      if (handoff && status === "done") tx.write.handoffs.save(id, handoff);
      if (comments.length > 0) addComments(id, comments, tx);
    });
  }
  if (draft) atOnce(pastsOfCards());
  else tx.addSwarm(records, pastsOfCards());
  return { ...proposal, records, trashed };
}

/** The new records under the draft's ids, so that links to it, and its cards' comments and attachments, survive. */
function inPlaceOf(draft: SwarmRecords, next: SwarmRecords): SwarmRecords {
  const { id: swarmId, createdAt, createdBy } = draft.swarm;
  const oldPhases = new Map(draft.phases.map((phase) => [phase.name, phase]));
  const oldCards = new Map(draft.cards.map((card) => [card.key, card]));
  const ids = new Map([
    ...next.phases.map(({ id, name }) => [id, oldPhases.get(name)?.id] as const),
    ...next.cards.map(({ id, key }) => [id, oldCards.get(key)?.id] as const),
  ]);
  const kept = (id: string) => ids.get(id) ?? id;
  return {
    swarm: { ...next.swarm, id: swarmId, createdAt, createdBy },
    phases: next.phases.map((phase) => {
      const approvedAt = (phase.approve && oldPhases.get(phase.name)?.approvedAt) || null;
      return { ...phase, id: kept(phase.id), swarmId, approvedAt };
    }),
    cards: next.cards.map((card) => {
      const old = oldCards.get(card.key);
      // A person may have queued or cancelled it, which a plan does not tell.
      const { status, endedAt, detail } = old && (old.status === "done") === (card.status === "done") ? old : card;
      const { createdAt } = old ?? card;
      return { ...card, id: kept(card.id), swarmId, phaseId: kept(card.phaseId), status, endedAt, detail, createdAt };
    }),
    dependencies: next.dependencies.map(({ cardId, afterId }) => ({ cardId: kept(cardId), afterId: kept(afterId) })),
  };
}

/**
 * Writes only the cards and links that differ, since a file seldom changes much and a large draft takes seconds. Returns
 * what it has put in the trash.
 */
function rewrite(tx: Transaction, draft: SwarmRecords, next: SwarmRecords, home: Home): string[] {
  const { swarm, phases, cards, dependencies } = next;
  const { store, write } = tx;
  const graph = tx.editSwarm(swarm.id, { imported: true });
  const had = new Map([...draft.phases, ...draft.cards].map((each) => [each.id, each]));
  const has = new Set([...phases, ...cards].map(({ id }) => id));
  const goneCards = draft.cards.filter(({ id }) => !has.has(id));
  const gonePhases = new Set(draft.phases.flatMap(({ id }) => (has.has(id) ? [] : id)));
  // While they still have their links and their places.
  const trashed = keepCardsInTrash(tx, goneCards, home);
  keepPhasesInTrash(tx, swarm.id, draft.phases, gonePhases);
  write.imports.rewriteDraft(swarm);
  const [before, after] = [draft.dependencies, dependencies].map((all) => groupBy(all, ({ cardId }) => cardId));
  // A card's links are replaced together, because their order is that of its inputs.
  const relinked = new Set([...had.keys(), ...has].filter((id) => !isDeepStrictEqual(before?.get(id), after?.get(id))));
  const differs = ({ cardId }: Dependency) => relinked.has(cardId);
  for (const dependency of draft.dependencies.filter(differs)) graph.dependencies.remove(dependency);
  for (const phase of phases) graph.phases[had.has(phase.id) ? "update" : "insert"](phase);
  for (const card of cards.map((each) => store.history.inform(each, swarm))) {
    if (isDeepStrictEqual(card, had.get(card.id))) continue;
    graph.cards[had.has(card.id) ? "rewrite" : "insert"](card);
    if (card.status !== "done") write.handoffs.remove(card.id);
  }
  for (const { id, key } of goneCards) {
    const [waiting] = store.dependencies.dependentsOf(id);
    if (waiting) {
      const advice = "Remove that dependency, or import the file as a new draft.";
      throw new Refusal("wrong_state", `The file no longer has ${key}, and "${waiting.title}" waits for it. ${advice}`);
    }
    tx.removeCard(id);
  }
  for (const id of gonePhases) graph.phases.remove(id);
  graph.dependencies.insertAll(dependencies.filter(differs));
  return [...gonePhases, ...trashed];
}

/** As an agent's, whoever wrote them: a name in a file must not give a comment the owner's authority. */
function addComments(
  cardId: string,
  comments: NonNullable<Past["comments"]>,
  { write: { feedback } }: Transaction,
): void {
  const present = new Set(feedback.commentsOn(cardId).map(({ text, at }) => `${at} ${text}`));
  for (const { author, text, at } of comments) {
    if (present.has(`${at} ${text}`)) continue;
    feedback.insertComment({
      cardId,
      actor: { role: "agent", name: `${author} (imported)` },
      text,
      at,
      duringRunId: null,
    });
  }
}
