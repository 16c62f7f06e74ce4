import { isDeepStrictEqual } from "node:util";
import { budgetOf } from "../../board/budget";
import type { Card } from "../../board/card";
import { fansOut, sourceOfItems } from "../../board/fan-out";
import { badInput, refuse } from "../../board/refusal";
import { list, noSuch } from "../../board/words";
import { plannedCard } from "../../plan/export";
import { termsOfMembers } from "../../plan/members";
import { withTerms } from "../../plan/records";
import { readRecords } from "../../store/records";
import type { Store } from "../../store/store";
import type { GraphWriter, Transaction } from "../../store/transaction";
import { change, type Handlers } from "../call";
import { changeCard } from "../cards";
import { requireSoundCard } from "../check-in-swarm";
import { noteReview } from "../staffing";
import { swarmResult } from "../swarm-view";
import { takeUpAdditions } from "../take-up-config";
import { keepCardsInTrash } from "../trash";
import { cardVersion, requireSeen } from "../versions";
import { requireSound, reshape, withChanges } from "./reshape";

export const cardEditors = {
  editCard: ({ id, unset, seen, ...changes }, call) =>
    changeCard(id, call, (tx, card) => {
      const { store } = tx;
      const swarm = takeUpAdditions(tx, card.swarmId, changes, call);
      if (!isEditable(card, store)) {
        refuse(
          `The card "${card.key}" is ${card.status === "done" ? "done" : "under way"}, so it can no longer be edited.`,
        );
      }
      requireSeen(seen, cardVersion(card, swarm), `The card "${card.key}"`);
      // Naming who does the card in one way replaces the other way.
      const replaced = [
        ...(changes.run === undefined ? [] : ["profile"]),
        ...(changes.profile === undefined ? [] : ["run"]),
        ...(Array.isArray(changes.bestOf) ? ["run", "profile"] : []),
      ];
      const planned = withChanges(plannedCard(card, swarm), changes, [...(unset ?? []), ...replaced]);
      // A plan cannot say that a limit has been lifted.
      const { budgetTokens, budgetUsd } = changes.budget || unset?.includes("budget") ? budgetOf(planned.budget) : card;
      const edited = { ...withTerms(card, planned, swarm), budgetTokens, budgetUsd };
      requireSoundCard(planned, edited, swarm, call);
      const members = fansOut(card) || fansOut(edited) ? store.cards.childrenOf(id) : [];
      if (members.length > 0 && (fansOut(card) !== fansOut(edited) || !isDeepStrictEqual(card.bestOf, edited.bestOf)))
        refuse(
          `"${card.key}" has its children already, so how it fans out can no longer change. Add a new card instead.`,
        );
      if (members.length === 0) tx.editCard(store.history.inform(edited, swarm));
      else rewrite(store.history.inform(edited, swarm), tx.editSwarm(swarm.id, { key: card.key }), store);
      linkToSource(tx, edited);
      noteReview(tx, swarm, card.key, planned);
    }),

  async moveCard({ id, phase: name, before, brief }, call) {
    const { swarmId } = call.store.cards.get(id);
    await change(call, (tx) => {
      const { store } = tx;
      const card = requireUntouched(store.cards.get(id), store, "moved");
      const phases = store.phases.ofSwarm(swarmId);
      const phase = phases.find((each) => each.name === name);
      if (!phase) throw badInput([{ path: ["phase"], message: noSuch("phase", name, phases) }]);
      const next = before === undefined ? undefined : store.cards.get(before);
      if (next && (next.phaseId !== phase.id || next.parentId !== null))
        refuse(`The card "${next.key}" is not in the phase "${name}".`);
      // The card is placed half a position ahead of the next one, until they are all renumbered.
      const position = (next?.position ?? store.cards.nextPosition(swarmId)) - 0.5;
      const { cards } = tx.editSwarm(swarmId, { key: card.key, phase: name }, id);
      cards.rewrite({ ...card, phaseId: phase.id, position });
      cards.updatePositions(swarmId);
      if (!standsAlone(card, store)) requireSound(readRecords(swarmId, store), true);
    });
    return swarmResult(swarmId, call, { withoutCards: brief });
  },

  deleteCard: ({ id }, call) =>
    change(call, (tx) => {
      const { store } = tx;
      const card = requireUntouched(store.cards.get(id), store, "deleted");
      const waiting = store.dependencies.dependentsOf(id).map(({ key }) => key);
      if (waiting.length > 0) refuse(`${list(waiting)} would wait for it for ever. Remove the dependency first.`);
      const siblings = store.cards.ofSwarm(card.swarmId).filter((each) => each.parentId === null && each.id !== id);
      const naming = siblings.flatMap(({ key, peers }) => (peers?.includes(card.key) ? key : []));
      if (naming.length > 0) refuse(`${card.key} is among the "peers" of ${list(naming)}. Remove it there first.`);
      const after = store.dependencies.prerequisitesOf(id).map(({ key }) => key);
      const planned = plannedCard(card, store.swarms.get(card.swarmId), after, card.status === "done");
      keepCardsInTrash(tx, [card], call.home);
      reshape(tx, card.swarmId, { key: card.key, deleted: true }, () => tx.removeCard(id));
      return { card: { ...planned, phase: store.phases.get(card.phaseId).name } };
    }),
} satisfies Partial<Handlers>;

/** Moving such a card cannot make its swarm invalid, so a large swarm need not be read and checked again. */
function standsAlone(card: Card, { dependencies, phases }: Store): boolean {
  const links = [...dependencies.prerequisitesOf(card.id), ...dependencies.dependentsOf(card.id)];
  return links.length === 0 && !fansOut(card) && phases.get(card.phaseId).need === null;
}

export function isEditable(card: Card, store: Store): boolean {
  return card.status !== "done" && !store.runs.liveOfCard(card.id) && (card.step === "work" || card.endedAt !== null);
}

/** `each` implies `after`, in an edit as in a plan. */
function linkToSource(tx: Transaction, card: Card): void {
  const { cards, sources } = tx.store;
  if (card.each === null || sources.ofItems(card)) return;
  const { key } = sourceOfItems(card.each, (name) => cards.findByKey(card.swarmId, name) !== undefined);
  const source = cards.findByKey(card.swarmId, key);
  const advice = "A card of another swarm must be linked first.";
  if (!source) throw badInput([{ path: ["each"], message: noSuch("card", key, cards.keysOf(card.swarmId), advice) }]);
  const link = { cardId: card.id, afterId: source.id };
  reshape(tx, card.swarmId, { key: card.key }, ({ dependencies }) => dependencies.insert(link));
}

/** The members that a retry would run again get the card's new terms, or mending it would change nothing. */
export function rewrite(card: Card, graph: GraphWriter, store: Store): void {
  graph.cards.rewrite(card);
  const members = fansOut(card) ? store.cards.childrenOf(card.id) : [];
  const terms = { ...termsOfMembers(card), ...(!Array.isArray(card.bestOf) && { profile: card.profile }) };
  for (const member of members)
    if ((member.status === "failed" || member.status === "cancelled") && (member.dropped || !member.surplus))
      graph.cards.rewrite({ ...member, ...terms });
}

function requireUntouched(card: Card, store: Store, verb: string): Card {
  if (store.swarms.get(card.swarmId).loose || card.parentId !== null)
    refuse(`Only a card of a swarm's plan can be ${verb}. Cancel this one instead.`);
  if (store.runs.ofCard(card.id).length > 0) refuse(`The card "${card.key}" has run, so it can no longer be ${verb}.`);
  return card;
}
