import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { CardStatus } from "@/lib/board/card";
import type { Event } from "@/lib/board/event";
import type { CardView, SwarmResult } from "@/lib/contract/views";
import { keys, queryClient } from "./api";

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

export function noteMove(event: Event): void {
  const swarm = queryClient.getQueryData<SwarmResult>(keys.swarm(event.swarmId));
  if (!swarm || !MOVES[event.type]) return;
  queryClient.setQueryData<Event[]>(keys.moves(swarm.id), (known = []) => since(swarm, [...known, event]));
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

function move(card: CardView, { type, at }: Event): CardView {
  const times = type === "card.started" ? { startedAt: at, endedAt: null } : { endedAt: at };
  return { ...card, ...times, status: MOVES[type] ?? card.status, stage: null, waitingOn: null };
}
