import type { Swarm } from "../board/swarm";
import { count, shorten } from "../board/words";
import type { Need } from "../contract/views";
import { findNeeds } from "../scheduler/needs";
import { isCard, type Obstacle } from "../scheduler/obstacles";
import type { Store } from "../store/store";
import type { Handler } from "./call";
import { seesCard, seesSwarm } from "./rights";

export const listNeeds: Handler<"listNeeds"> = ({ board: wanted }, call) => {
  const { dispatcher, store } = call;
  const needs = new Map<string, Need>();
  for (const [obstacle, heldUp] of findNeeds([...dispatcher.scheduler.graph.swarms.values()])) {
    const swarm = store.swarms.get(obstacle.swarm.swarm.id);
    if (wanted !== undefined && swarm.board !== wanted) continue;
    if (!(isCard(obstacle) ? seesCard(store.cards.get(obstacle.card.id), call) : seesSwarm(swarm.id, call))) continue;
    const { id, title, board, loose } = swarm;
    const need = describe(obstacle, swarm, store);
    // A resting profile or a swarm's spent budget stops many cards, and is one thing to see to.
    const subject = need.cardId ?? need.phaseId ?? `${id} ${need.kind} ${need.title}`;
    const stopped = Number(need.kind === "budget" && need.cardId === null);
    const holdsUp = (needs.get(subject)?.holdsUp ?? 0) + heldUp + stopped;
    needs.set(subject, { ...need, swarm: { id, title, board, loose }, holdsUp });
  }
  return { needs: [...needs.values()].sort((a, b) => b.holdsUp - a.holdsUp) };
};

function describe(obstacle: Obstacle, swarm: Swarm, store: Store): Omit<Need, "swarm" | "holdsUp"> {
  if (!isCard(obstacle)) {
    const { id: phaseId, name: title } = obstacle.phase;
    const text = `Its ${count(obstacle.cards.length, "card")} can start once you approve.`;
    return { kind: "gate", phaseId, cardId: null, title, text };
  }
  const { id: cardId, title, status, detail, blockedOn } = store.cards.get(obstacle.card.id);
  const { profile } = obstacle.card;
  const streak = obstacle.resting && profile !== null ? store.streaks.find(profile) : undefined;
  if (streak) {
    const text = `It rests, because ${streak.cards} cards in a row failed alike. ${streak.error}`;
    return { kind: "profile", phaseId: null, cardId: null, title: streak.profile, text };
  }
  const card = { phaseId: null, cardId, title, text: detail ?? "" };
  if (blockedOn === "swarm_budget") return { ...card, kind: "budget", cardId: null, title: swarm.title };
  if (blockedOn) return { ...card, kind: blockedOn === "answer" ? "question" : blockedOn };
  if (status === "review")
    return { ...card, kind: "review", text: detail ?? shorten(store.handoffs.latestOf(cardId)?.summary ?? "", 1000) };
  if (status === "draft") return { ...card, kind: "draft", text: "It is a draft, and queued cards wait for it." };
  return { ...card, kind: "failure", text: detail ?? "It was cancelled, and queued cards wait for it." };
}
