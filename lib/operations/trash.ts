import { join, relative } from "node:path";
import type { Attachment } from "../board/attachment";
import type { Card } from "../board/card";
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

/** `members` is the holder's list, which still has the one that is going. */
export function placeIn(holder: string, members: { id: string }[], id: string, store: Store): Place {
  const present = members.map((each) => each.id);
  const order = wholeOrder(present, store.trash.heldBy(holder));
  const [follows = null, precedes = null] = [order[order.indexOf(id) - 1], present[present.indexOf(id) + 1]];
  return { holder, follows, precedes };
}

export function cardsOfPhase({ swarmId, phaseId }: Card, store: Store): Card[] {
  return store.cards.ofSwarm(swarmId).filter((each) => each.phaseId === phaseId && each.parentId === null);
}

export function keepCardInTrash(tx: Transaction, card: Card, home: Home): void {
  const { store } = tx;
  const { id, key, title, swarmId, phaseId } = card;
  const remnant: Remnant = {
    kind: "card",
    card,
    after: store.dependencies.prerequisitesOf(id).map((earlier) => earlier.id),
    attachments: store.attachments.ofCard(id).map((file) => fromHome(file, home)),
    belongings: withArtifacts(store.belongings.ofCard.read(id), (path) => relative(home.root, path)),
    started: store.swarms.get(swarmId).policyId !== null,
  };
  keepInTrash(tx, remnant, {
    id,
    name: key,
    title,
    swarmId,
    ...placeIn(phaseId, cardsOfPhase(card, store), id, store),
  });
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
