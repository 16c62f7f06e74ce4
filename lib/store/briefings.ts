import type { Briefing } from "../board/briefing";
import type { Run } from "../board/run";
import { parametersFor } from "./automation/parameters";
import type { Store } from "./store";

export function briefingFor(run: Run, store: Store): Briefing {
  const card = store.cards.get(run.cardId);
  const swarm = store.swarms.get(card.swarmId);
  const failed = run.attempt > 1 ? store.runs.ofCard(card.id).filter(({ outcome }) => outcome === "failed") : [];
  const children = store.handoffs.childrenOf(card.id);
  return {
    goal: swarm.goal,
    ...parametersFor(run, swarm),
    card: { id: card.id, key: card.key, title: card.title, prompt: card.prompt },
    inputs: store.handoffs.inputsOf(card),
    attempts: failed.map(({ detail }) => ({ error: detail ?? "" })),
    feedback: store.feedback.ofCard(card.id),
    ...(children.length > 0 && { children }),
  };
}
