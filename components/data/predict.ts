import type { SwarmStatus } from "@/lib/board/swarm";
import type { CardStatus } from "@/lib/board/transitions";
import type { CardView, PhaseView, SwarmResult } from "@/lib/contract/views";
import type { Verb } from "./verbs";

/* What a verb will have done once the server agrees. An answer is left out: its box must outlive a refusal. */

const CARD_BECOMES: Partial<Record<Verb["name"], CardStatus>> = {
  queueCard: "queued",
  retryCard: "queued",
  cancelCard: "cancelled",
  markCardDone: "done",
};

const SWARM_BECOMES: Partial<Record<Verb["name"], SwarmStatus>> = {
  startSwarm: "running",
  pauseSwarm: "paused",
  resumeSwarm: "running",
  retrySwarm: "running",
  cancelSwarm: "cancelled",
};

export function predictSwarm(swarm: SwarmResult, verb: Verb): SwarmResult {
  const status = isAbout(verb, swarm) && SWARM_BECOMES[verb.name];
  return {
    ...swarm,
    ...(status && { status, standing: status }),
    phases: swarm.phases.map((phase) => predictPhase(phase, verb)),
    cards: predictCards(swarm.cards, verb),
    queue: predictQueue(swarm.queue, verb),
  };
}

export function predictCards(cards: CardView[], verb: Verb): CardView[] {
  return cards.map((card) => predictCard(card, verb));
}

export function predictCard<Card extends CardView>(card: Card, verb: Verb): Card {
  const mergesFirst = verb.name === "markCardDone" && verb.input.takeWork;
  const status = isAbout(verb, card) && (mergesFirst ? "queued" : CARD_BECOMES[verb.name]);
  if (!status || status === card.status) return card;
  return { ...card, status, waitingOn: null, error: null, trust: null, flags: [], dropped: false };
}

function predictPhase(phase: PhaseView, verb: Verb): PhaseView {
  if (verb.name !== "approvePhase" || verb.input.id !== phase.id) return phase;
  return { ...phase, gate: "approved", status: phase.status === "needs_you" ? "running" : phase.status };
}

function predictQueue(queue: string[], verb: Verb): string[] {
  if (verb.name !== "reorderCard" || !queue.includes(verb.input.id)) return queue;
  const others = queue.filter((id) => id !== verb.input.id);
  const place = others.indexOf(verb.input.before ?? "");
  return others.toSpliced(place < 0 ? others.length : place, 0, verb.input.id);
}

function isAbout({ input }: Verb, { id }: { id: string }): boolean {
  return "id" in input && input.id === id;
}
