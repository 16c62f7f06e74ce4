import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Event } from "@/lib/board/event";
import { CARD_STEPS } from "@/lib/board/steps";
import type { CardStatus } from "@/lib/board/transitions";
import type { CardView, SwarmResult } from "@/lib/contract/views";
import { keys, queryClient } from "./api";
import { refreshSwarm } from "./refresh";

/*
 * A card that starts or ends moves as soon as its event arrives. The rest of the change, such as its handoff, follows
 * with the next fetch. Moves are kept beside the swarm, so that a fetch that set out earlier cannot undo one.
 */

const MOVES: Partial<Record<Event["type"], CardStatus>> = {
  "card.started": "running",
  "card.done": "done",
  "card.failed": "failed",
  "card.cancelled": "cancelled",
};

/** Fetching and drawing a swarm takes longer the larger it is, so a large one's moves are gathered for longer. */
const GATHER_MS_PER_CARD = 0.1;

const gathering = new Set<string>();

/** Returns false, having done nothing, unless the event moves a card of a swarm that is in the cache. */
export function noteMove(event: Event): boolean {
  const swarm = queryClient.getQueryData<SwarmResult>(keys.swarm(event.swarmId));
  if (!swarm || !MOVES[event.type]) return false;
  const { id, cards } = swarm;
  queryClient.setQueryData<Event[]>(keys.moves(id), (known = []) => since(swarm, [...known, event]));
  if (!gathering.has(id)) setTimeout(() => gathering.delete(id) && refreshSwarm(id), cards.length * GATHER_MS_PER_CARD);
  gathering.add(id);
  return true;
}

export function useMoved(id: string | null, swarm: SwarmResult | undefined): SwarmResult | undefined {
  const { data: moves } = useQuery<Event[]>({ queryKey: keys.moves(id), queryFn: skipToken, structuralSharing: false });
  return useMemo(() => swarm && withMoves(swarm, since(swarm, moves ?? [])), [swarm, moves]);
}

/** A burst, such as a large swarm being cancelled, is left to the fetch. */
const MOST_MOVES = 200;

function since({ lastEventId }: SwarmResult, moves: Event[]): Event[] {
  return moves.filter(({ id }) => id > lastEventId).slice(0, MOST_MOVES);
}

function withMoves(swarm: SwarmResult, moves: Event[]): SwarmResult {
  if (moves.length === 0) return swarm;
  const ids = new Set(moves.map(({ cardId }) => cardId));
  const moved = (card: CardView) => moves.filter(({ cardId }) => cardId === card.id).reduce(move, card);
  return { ...swarm, cards: swarm.cards.map((card) => (ids.has(card.id) ? moved(card) : card)) };
}

/** What the card said of an earlier moment goes, so that it shows less than the truth and never something else. */
function move(card: CardView, { type, at, data }: Event): CardView {
  const status = MOVES[type] ?? card.status;
  const error = typeof data.error === "string" ? data.error : null;
  const ranMs = card.status === "running" ? at - (card.startedAt ?? at) : 0;
  const workedSeconds = card.workedSeconds + ranMs / 1000;
  const moved = { ...card, status, error, workedSeconds, stage: null, waitingOn: null, activity: null };
  // A handoff that was waiting for its check would read as done but unverified.
  if (status === "done")
    return { ...moved, endedAt: at, handoff: null, trust: card.trust === "flagged" ? card.trust : null };
  if (status !== "running") return { ...moved, endedAt: at };
  const step = CARD_STEPS.find((each) => each === data.step) ?? card.step;
  return { ...moved, step, attempts: Number(data.attempt), machine: null, startedAt: at, endedAt: null };
}
