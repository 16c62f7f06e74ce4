import { join, relative } from "node:path";
import type { Attachment } from "../board/attachment";
import type { Card } from "../board/card";
import { takesProfile } from "../board/fan-out";
import { groupBy } from "../board/lists";
import type { Phase } from "../board/phase";
import { type Belongings, type Place, type Remnant, type TrashEntry, wholeOrder } from "../board/trash";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import type { Home } from "../system/home";
import { newId } from "../system/ids";

type Label = Pick<TrashEntry, "name"> & Partial<Pick<TrashEntry, "id" | "title" | "swarmId" | "replaced"> & Place>;

/** Call this before deleting or overwriting a thing, in the same transaction. */
export function keepInTrash(tx: Transaction, remnant: Remnant, label: Label): void {
  const unsaid = {
    id: newId(),
    title: null,
    swarmId: null,
    holder: null,
    follows: null,
    precedes: null,
    replaced: false,
  };
  tx.write.trash.insert({ ...unsaid, ...label, kind: remnant.kind, deletedBy: tx.actor, deletedAt: tx.now, remnant });
}

/** Gives the place of any of a holder's members. `members` is its list, which still has all those that are `going`. */
function placesIn(holder: string, members: { id: string }[], going: Set<string>, store: Store) {
  const present = members.map((each) => each.id);
  const order = wholeOrder(present, store.trash.heldBy(holder));
  const before = new Map(order.map((id, at) => [id, order[at - 1]]));
  const after = new Map<string, string | undefined>();
  let next: string | undefined;
  for (const id of present.reverse()) {
    after.set(id, next);
    if (!going.has(id)) next = id;
  }
  return (id: string): Place => ({ holder, follows: before.get(id) ?? null, precedes: after.get(id) ?? null });
}

export function placeIn(holder: string, members: { id: string }[], id: string, store: Store): Place {
  return placesIn(holder, members, new Set([id]), store)(id);
}

export function cardsOfPhase({ swarmId, phaseId }: Card, store: Store): Card[] {
  return store.cards.ofSwarm(swarmId).filter((each) => each.phaseId === phaseId && each.parentId === null);
}

/** The cards must all belong to one swarm. Returns their ids in the trash's order, in which they can be restored. */
export function keepCardsInTrash(tx: Transaction, cards: Card[], home: Home): string[] {
  const { store } = tx;
  const [first] = cards;
  if (!first) return [];
  const { swarmId } = first;
  const [going, keys] = [new Set(cards.map(({ id }) => id)), new Set(cards.map(({ key }) => key))];
  const { policyId, profile } = store.swarms.get(swarmId);
  const planned = store.cards.ofSwarm(swarmId).filter(({ parentId }) => parentId === null);
  const members = groupBy(planned, ({ phaseId }) => phaseId);
  const phaseIds = [...new Set(cards.map(({ phaseId }) => phaseId))];
  const places = new Map(phaseIds.map((id) => [id, placesIn(id, members.get(id) ?? [], going, store)]));
  const afterOf = (id: string) => store.dependencies.prerequisitesOf(id).map((earlier) => earlier.id);
  const ordered = prerequisitesFirst(cards, afterOf);
  for (const card of ordered.toReversed()) {
    const { id, key, title, phaseId } = card;
    const remnant: Remnant = {
      kind: "card",
      card,
      after: afterOf(id),
      awaitedBy: store.dependencies.dependentsOf(id).flatMap((later) => (going.has(later.id) ? [] : later.id)),
      peersGone: card.peers?.filter((peer) => keys.has(peer)),
      attachments: store.attachments.ofCard(id).map((file) => fromHome(file, home)),
      belongings: withArtifacts(store.belongings.ofCard.read(id), (path) => relative(home.root, path)),
      started: policyId !== null,
      inheritsProfile: card.profile === profile && takesProfile(card),
    };
    keepInTrash(tx, remnant, { id, name: key, title, swarmId, ...places.get(phaseId)?.(id) });
  }
  return ordered.map(({ id }) => id);
}

/** Puts prerequisites first, and otherwise keeps the order. It does not recurse, since a chain may be thousands long. */
function prerequisitesFirst(cards: Card[], afterOf: (id: string) => string[]): Card[] {
  const unseen = new Map(cards.map((card) => [card.id, card]));
  const ordered: Card[] = [];
  for (const start of cards) {
    const path = unseen.delete(start.id) ? [start] : [];
    for (let card = path.at(-1); card; card = path.at(-1)) {
      const earlier = unseen.get(afterOf(card.id).find((id) => unseen.has(id)) ?? "");
      if (earlier && unseen.delete(earlier.id)) path.push(earlier);
      else ordered.push(...path.splice(-1));
    }
  }
  return ordered;
}

/** `phases` are all the swarm's, in order. */
export function keepPhasesInTrash(tx: Transaction, swarmId: string, phases: Phase[], going: Set<string>): void {
  const placeOf = placesIn(swarmId, phases, going, tx.store);
  for (const phase of phases.filter(({ id }) => going.has(id)).reverse())
    keepInTrash(tx, { kind: "phase", phase }, { id: phase.id, name: phase.name, swarmId, ...placeOf(phase.id) });
}

export function fromHome(file: Attachment, home: Home): Attachment {
  return { ...file, path: relative(home.root, file.path) };
}

export function inHome(file: Attachment, home: Home): Attachment {
  return { ...file, path: join(home.root, file.path) };
}

/** Changes the paths of the files that were sent to a card. */
export function withArtifacts(belongings: Belongings, move: (path: string) => string): Belongings {
  const messages = (belongings.messages ?? []).map((row) =>
    typeof row.artifact === "string" ? { ...row, artifact: move(row.artifact) } : row,
  );
  return { ...belongings, messages };
}
