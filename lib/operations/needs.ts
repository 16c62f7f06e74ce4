import { count } from "../board/words";
import type { Need } from "../contract/views";
import { findNeeds } from "../scheduler/needs";
import { isCard, type Obstacle } from "../scheduler/obstacles";
import type { Store } from "../store/store";
import type { Handler } from "./call";

export const listNeeds: Handler<"listNeeds"> = ({ board }, { dispatcher, store }) => {
  const obstacles = findNeeds([...dispatcher.scheduler.graph.swarms.values()]);
  const needs = [...obstacles].map(([obstacle, holdsUp]): Need => {
    const { id, title, board, loose } = store.swarms.get(obstacle.swarm.swarm.id);
    return { ...describe(obstacle, store), swarm: { id, title, board, loose }, holdsUp };
  });
  const wanted = needs.filter(({ swarm }) => board === undefined || swarm.board === board);
  return { needs: wanted.sort((a, b) => b.holdsUp - a.holdsUp) };
};

function describe(obstacle: Obstacle, store: Store): Omit<Need, "swarm" | "holdsUp"> {
  if (!isCard(obstacle)) {
    const { id: phaseId, name: title } = obstacle.phase;
    const text = `Its ${count(obstacle.cards.length, "card")} can start once you approve.`;
    return { kind: "gate", phaseId, cardId: null, title, text };
  }
  const { id: cardId, title, status, detail } = store.cards.get(obstacle.card.id);
  const card = { phaseId: null, cardId, title };
  if (status === "draft") return { ...card, kind: "draft", text: "It is a draft, and queued cards wait for it." };
  if (status === "blocked") return { ...card, kind: "question", text: detail ?? "" };
  return { ...card, kind: "failure", text: detail ?? "It was cancelled, and queued cards wait for it." };
}
