import { useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import { api, keys, useOperation } from "./api";
import { untilPauseEnds } from "./pauses";
import { predictCard, predictCards } from "./predict";
import { refreshSwarm } from "./refresh";
import { usePredicted } from "./use-predicted";

export function useCard(id: string) {
  const query = useQuery({
    queryKey: keys.card(id),
    queryFn: () => api.getCard({ id }),
    refetchInterval: ({ state }) => untilPauseEnds(state.data && [state.data]),
  });
  return usePredicted(query, predictCard);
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
