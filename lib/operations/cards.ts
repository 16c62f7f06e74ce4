import { isUnmergedFollowUp } from "../board/candidate";
import { answerCard, type Card, cancelCard, markCardDone, prioritizeCard, queueCard } from "../board/card";
import type { Actor, Change } from "../board/event";
import { isContestant } from "../board/fan-out";
import { handoffOf } from "../board/handoff";
import { refuse } from "../board/refusal";
import { reviveSwarm, type Swarm } from "../board/swarm";
import { prioritiesToMove } from "../scheduler/queue-order";
import type { Transaction } from "../store/transaction";
import { cardBranchOf } from "../workspaces/workspace";
import { changeAndBegin } from "./begin";
import type { Begin, Call, Handlers } from "./call";
import { cardDetail } from "./card-view";
import { wakeParent } from "./fan-out/family";
import { requireControl, requireOwnDoing } from "./rights";
import { admit, lostCards, retry } from "./staffing";
import { takeUpMends } from "./take-up-config";
import { waitForCard } from "./wait";

const MARKED = "Marked as done by the owner.";

export const cardHandlers = {
  async getCard({ id, wait }, call) {
    await waitForCard(id, wait, call);
    return cardDetail(id, call);
  },

  queueCard: ({ id }, call) =>
    changeCard(id, call, (tx, card, begin) => {
      const swarm = tx.store.swarms.get(card.swarmId);
      if (swarm.status === "draft" && !swarm.loose) {
        refuse(`The swarm "${swarm.title}" is a draft. Start it to queue its cards.`);
      }
      enqueue(tx, queueCard(card), call, begin);
    }),

  retryCard: ({ id }, call) =>
    changeCard(id, call, (tx, card, begin) =>
      admit(tx, [retry(tx, card)], takeUpMends(tx, card.swarmId, [card], call), call, begin),
    ),

  cancelCard: ({ id }, call) => changeCard(id, call, (tx, card) => tx.changeCard(cancelCard(card, tx.now))),

  answerCard: ({ id, text }, call) =>
    changeCard(id, call, (tx, card, begin) => {
      enqueue(tx, answerCard(card), call, begin);
      // A later attempt starts afresh, and would not know what the answer was to.
      tx.addFeedback(id, card.blockedOn === "answer" ? `You asked: ${card.detail}\nThe answer: ${text}` : text);
    }),

  markCardDone: ({ id, summary, takeWork }, call) =>
    changeCard(id, call, (tx, card) => {
      if (call.dispatcher.scheduler.graph.cards.get(id)?.live && card.status !== "running") {
        refuse(`The card "${card.key}" is still stopping. Try again in a moment.`);
      }
      if (isContestant(card) && !(card.role === "winner" && (takeWork || tx.store.commits.wasMerged(id))))
        refuse(
          `"${card.key}" is a candidate, which is done only by passing its checks. Retry it, or mark its parent done.`,
        );
      const swarm = tx.store.swarms.get(card.swarmId);
      const candidate = tx.store.commits.ofCard(id);
      const taken = takeWork ? candidate : undefined;
      // Flags are about work, so they are removed if none of the card's work is taken.
      const flags = taken || tx.store.commits.wasMerged(id) ? card.flags : null;
      const marked = markCardDone({ ...card, flags }, tx.now, taken !== undefined);
      tx.changeCard(marked);
      wakeParent(tx, card);
      const own = card.step === "work" && !taken ? undefined : tx.store.handoffs.latestOf(id);
      const isLeft = !taken && candidate !== undefined && candidate.head !== candidate.base;
      const isFollowUp = isLeft && isUnmergedFollowUp(candidate);
      // The diff, the report and the undoing of a drop all read this record, so it must have only what is on the
      // branch.
      if (isFollowUp) tx.write.commits.save({ ...candidate, head: candidate.base, leftOut: null });
      const left = isFollowUp
        ? `Its earlier work stays. The follow-up was not merged, and is on the branch ${cardBranchOf(swarm, id)}.`
        : "Its work was not merged.";
      const usual = isLeft ? `${MARKED} ${left}\n\n${own?.summary ?? ""}`.trim() : own?.summary;
      tx.write.handoffs.save(id, { ...(own ?? handoffOf("")), summary: summary ?? usual ?? MARKED });
      if (!taken) return reviveIfAllDone(tx, swarm);
      tx.write.commits.save({ ...taken, unchecked: true });
      admit(tx, [marked.next], swarm, call);
    }),

  reorderCard: ({ id, before }, call) =>
    changeCard(id, call, (tx, card) => {
      const moved = queuedNode(card, call);
      const target = before === undefined ? undefined : queuedNode(tx.store.cards.get(before), call);
      const { name, mode } = moved.phase.phase;
      if (mode === "sequential") refuse(`The phase "${name}" is sequential, so its cards run in the order written.`);
      if (target && target.phase !== moved.phase) refuse("A card can be moved only among the cards of its own phase.");
      for (const [cardId, priority] of target === moved ? [] : prioritiesToMove(moved, target)) {
        tx.changeCard(prioritizeCard(tx.store.cards.get(cardId), priority));
      }
    }),

  unlinkCard: ({ id, after }, call) =>
    changeCard(id, call, (tx, card) => {
      if (card.status === "running" || card.status === "done") {
        refuse(`The card "${card.key}" is ${card.status}, so it no longer waits for anything.`);
      }
      const earlier = tx.store.cards.get(after);
      if (tx.store.sources.ofItems(card)?.id === earlier.id)
        refuse(`"${card.key}" takes its items from "${earlier.key}". Change its "each" first.`);
      requireOwnDoing(linkerOf(card, earlier, tx), `made "${card.key}" wait for "${earlier.key}"`, call);
      tx.unlink(card, earlier);
    }),
} satisfies Partial<Handlers>;

export async function changeCard(id: string, call: Call, work: (tx: Transaction, card: Card, begin: Begin) => void) {
  call.config.fresh();
  await changeAndBegin(call, (tx, begin) => {
    const card = tx.store.cards.get(id);
    requireControl(tx.store.swarms.get(card.swarmId), call);
    work(tx, card, begin);
  });
  return cardDetail(id, call);
}

/** Only a swarm that is going gets a new status, and this one has no card left whose retry would set it going. */
function reviveIfAllDone(tx: Transaction, swarm: Swarm): void {
  if (swarm.status !== "cancelled" || swarm.policyId === null) return;
  if (lostCards(swarm.id, tx.store).length === 0) tx.changeSwarm(reviveSwarm(swarm));
}

/** A dependency that was not added later came with the card, and a card that was not added came with its swarm. */
function linkerOf({ id, swarmId }: Card, earlier: Card, { store }: Transaction): Actor {
  const linked = store.events.ofType("card.linked", swarmId, id).find(({ data }) => data.after === earlier.key);
  const [created] = store.events.ofType("card.created", swarmId, id);
  return (linked ?? created)?.actor ?? store.swarms.get(swarmId).createdBy;
}

function enqueue(tx: Transaction, queued: Change<Card>, call: Call, begin: Begin): void {
  tx.changeCard(queued);
  admit(tx, [queued.next], tx.store.swarms.get(queued.next.swarmId), call, begin);
}

function queuedNode(card: Card, { dispatcher }: Call) {
  const node = dispatcher.scheduler.graph.cards.get(card.id);
  if (node && card.status === "queued") return node;
  return refuse(`The card "${card.key}" is ${card.status}, so it has no place in the queue.`);
}
