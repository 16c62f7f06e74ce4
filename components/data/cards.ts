import { useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import type { CardDetail } from "@/lib/contract/views";
import { api, keys, useOperation } from "./api";
import { untilPauseEnds } from "./pauses";
import { predictCard, predictCards } from "./predict";
import { refreshSwarm } from "./refresh";
import { usePredicted } from "./use-predicted";

export function useCard(id: string) {
  const query = useQuery({
    queryKey: keys.card(id),
    queryFn: () => api.getCard({ id }),
    staleTime: ({ state }) => freshFor(state.data),
    refetchInterval: ({ state }) => untilPauseEnds(state.data && [state.data]),
  });
  return usePredicted(query, predictCard);
}

/** A merge with git makes no event, so a card that one could take is read again when the person comes back to it. */
export function freshFor(card: CardDetail | undefined): number {
  return card?.status === "done" && card.changed && card.mergedInto === null ? 0 : Number.POSITIVE_INFINITY;
}

export function useLooseCards(board: string) {
  const query = useQuery({
    queryKey: keys.looseCardsOf(board),
    queryFn: async () => (await api.listCards({ board, brief: true })).cards,
    refetchInterval: ({ state }) => untilPauseEnds(state.data),
  });
  return usePredicted(query, predictCards);
}

/** Without a swarm, the card is a loose one. */
export function useCreateCard(swarmId: string | undefined) {
  return useMutation({
    mutationFn: (input: InputOf<"createCard">) =>
      swarmId ? api.addCard({ id: swarmId, ...input }) : api.createCard(input),
    onSuccess: (card) => refreshSwarm(card.swarmId),
  });
}

export function useLinkCard() {
  return useOperation(api.linkCard, (card) => refreshSwarm(card.swarmId));
}
