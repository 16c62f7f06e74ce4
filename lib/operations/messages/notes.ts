import { isPerson } from "../../board/event";
import { isContestant } from "../../board/fan-out";
import { MESSAGING } from "../../board/message";
import type { Note } from "../../board/note";
import { Refusal } from "../../board/refusal";
import type { Run } from "../../board/run";
import type { Swarm } from "../../board/swarm";
import type { Store } from "../../store/store";
import type { Transaction } from "../../store/transaction";
import { isSame } from "../rights";

export function requireHybrid({ title, topology }: Swarm): void {
  if (topology === "hybrid") return;
  const advice = 'For messages and shared notes, a plan needs "topology: hybrid".';
  throw new Refusal("forbidden", `The swarm "${title}" is centralized, so results travel only as handoffs. ${advice}`);
}

/** A reviewer judges the work as it is, so it gets no messages and speaks only through its verdict. */
export function requireVoice({ purpose, swarmId, cardId }: Run, store: Store): void {
  requireHybrid(store.swarms.get(swarmId));
  if (isContestant(store.cards.rootOf(store.cards.get(cardId))))
    throw new Refusal("forbidden", "A candidate works alone, so it has no messages or notes.");
  if (purpose === "review") throw new Refusal("forbidden", "A review has no messages or notes. Give your verdict.");
}

/** All the runs of a card count as one author. Agents cannot crowd people out. */
export function appendNote(tx: Transaction, swarmId: string, text: string): Note {
  const { store, actor } = tx;
  const card = actor.role === "run" ? store.cards.get(store.runs.get(actor.name).cardId) : null;
  const notes = store.notes.ofSwarm(swarmId);
  const own = notes.filter((note) => (card ? note.card?.id === card.id : isSame(note.author, actor)));
  if (own.length >= MESSAGING.notesPerAuthor) refuse(`${MESSAGING.notesPerAuthor} from each author`, card !== null);
  if (notes.length >= MESSAGING.notesPerSwarm && !isPerson(actor))
    refuse(`${MESSAGING.notesPerSwarm} in all`, card !== null);
  const note = { author: actor, card: card && { id: card.id, key: card.key }, text, at: tx.now };
  const id = tx.write.notes.insert(swarmId, note);
  tx.record("note.added", swarmId, card?.id ?? null, { noteId: id, key: card?.key });
  return { id, ...note };
}

function refuse(bound: string, byCard: boolean): never {
  const advice = byCard ? "Put the rest in your result." : "Comment on a card instead.";
  throw new Refusal("too_large", `A swarm's shared notes take at most ${bound}. ${advice}`);
}
