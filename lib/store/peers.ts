import type { Card } from "../board/card";
import type { Message, Peer, Received } from "../board/message";
import type { Store } from "./store";

/**
 * The cards next to this one: its parent, its siblings and its children. Keys are unique only within a plan or a batch,
 * so a key goes to the first of those that has it, the newest of its kind, and the others go by their ids.
 */
export function neighboursOf(card: Card, store: Store): Peer[] {
  const kin = store.cards.kinOf(card).map(({ parentId, ...other }) => {
    const relation = other.id === card.parentId ? "parent" : parentId === card.id ? "child" : "sibling";
    return { ...other, relation } as const;
  });
  const ranked = (["child", "sibling", "parent"] as const).map((kind) =>
    kin.filter(({ relation }) => relation === kind),
  );
  const holders = new Map(ranked.flat().map(({ key, id }) => [key, id]));
  return ranked
    .toReversed()
    .flat()
    .map(({ key, ...peer }) => ({ name: holders.get(key) === peer.id ? key : peer.id, ...peer }));
}

/** Those of its neighbours that it may message. `peers` never cuts a card off from its own children. */
export function peersOf(card: Card, store: Store): Peer[] {
  const named = card.peers && new Set(card.peers);
  // An item's parent has no worker to answer it.
  const listeners = neighboursOf(card, store).filter(({ relation }) => relation !== "parent" || card.role === null);
  return listeners.filter(({ name, relation }) => relation !== "sibling" || (named?.has(name) ?? true));
}

export function asReceived(messages: Message[], card: Card, store: Store): Received[] {
  if (messages.length === 0) return [];
  const names = new Map(neighboursOf(card, store).map(({ id, name }) => [id, name]));
  return messages.map(({ id, fromId, text, artifact, wantsReply }) => {
    return { id, from: names.get(fromId) ?? fromId, text, artifact, wantsReply };
  });
}
