import type { Card } from "../board/card";
import { COMMENTS_PER_AUTHOR } from "../board/comment";
import { badInput, Refusal } from "../board/refusal";
import { describeCycle, describeImpliedWait } from "../plan/cycle-words";
import type { CardNode } from "../scheduler/nodes";
import { chainOfWaits } from "../scheduler/waits";
import { type Call, change, type Handlers } from "./call";
import { cardDetail } from "./card-view";
import { changeCard } from "./cards";
import { objectionToPrerequisite } from "./check-in-swarm";
import { listenersOf } from "./fan-out/family";
import { isSame, requireControl } from "./rights";

export const linkHandlers = {
  linkCard: ({ id, after }, call) =>
    changeCard(id, call, (tx, card) => {
      const earlier = tx.store.cards.get(after);
      if (tx.store.dependencies.prerequisitesOf(card.id).some((linked) => linked.id === earlier.id)) return;
      if (card.status !== "draft" && card.status !== "queued") {
        const advice = "Only a draft or a queued card can be made to wait.";
        throw new Refusal("wrong_state", `The card "${card.key}" is ${card.status}. ${advice}`);
      }
      const message = objection(card, earlier, call) ?? cycle(card, earlier, call);
      if (message) throw badInput([{ path: ["after"], message }]);
      tx.link(card, earlier);
    }),

  async commentCard({ id, text }, call) {
    await change(call, (tx) => {
      const card = tx.store.cards.get(id);
      // A comment goes into the card's briefing, and nothing stops a model from following it.
      requireControl(tx.store.swarms.get(card.swarmId), call);
      const own = tx.store.feedback.commentsOn(id).filter(({ author }) => isSame(author, call.actor));
      if (own.length >= COMMENTS_PER_AUTHOR) {
        const advice = "Add a card for what is left.";
        throw new Refusal(
          "too_large",
          `A card takes at most ${COMMENTS_PER_AUTHOR} comments from each author. ${advice}`,
        );
      }
      for (const reader of [card, ...listenersOf(card, tx.store)]) tx.addComment(reader, text);
    });
    return cardDetail(id, call);
  },
} satisfies Partial<Handlers>;

function objection(card: Card, earlier: Card, { store }: Call): string | undefined {
  if (card.id === earlier.id) return `${card.key} cannot wait for itself. Name another card.`;
  if (card.parentId !== earlier.parentId) {
    const child = card.parentId === null ? earlier : card;
    return `${child.key} was delegated by another card, so it can be linked only with that card's other children.`;
  }
  if (card.swarmId !== earlier.swarmId && !store.swarms.get(card.swarmId).loose) {
    return `${earlier.key} is in another swarm. Only a loose card can wait for a card outside its own.`;
  }
  return objectionToPrerequisite(earlier, card.phaseId, store);
}

/** The scheduler holds every card that is not done, and one that is done waits for nothing. */
function cycle(card: Card, earlier: Card, { dispatcher }: Call): string | undefined {
  const [awaited, waiter] = [card, earlier].map(({ id }) => dispatcher.scheduler.graph.cards.get(id));
  const chain = waiter && awaited && chainOfWaits(waiter, awaited);
  if (!chain) return undefined;
  const keys = [...chain.map((node) => node.card.key), card.key];
  return `${describeCycle(keys)} would be a cycle${impliedWait(chain)}. Choose another card to wait for.`;
}

/** Finds the first wait in the chain that no `after` states, and that the caller may therefore not know about. */
function impliedWait(chain: CardNode[]): string {
  const placeOf = ({ card, phase }: CardNode) => ({ key: card.key, phase: phase.phase.name });
  for (const [index, later] of chain.entries()) {
    const earlier = chain[index - 1];
    if (!earlier || later.after.includes(earlier)) continue;
    return `: ${describeImpliedWait(placeOf(later), placeOf(earlier))}`;
  }
  return "";
}
