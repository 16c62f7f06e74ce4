import { keepPreviousData, skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import { api, keys, useOperation } from "./api";
import { refresh } from "./refresh";

type FromTemplate = InputOf<"fillTemplate"> & Pick<InputOf<"createSwarm">, "board" | "cwd" | "draft">;

export function useTemplates() {
  return useQuery({ queryKey: keys.templates, queryFn: async () => (await api.listTemplates({})).templates });
}

export function useCreateFromTemplate() {
  return useMutation({
    async mutationFn({ board, cwd, draft, ...filling }: FromTemplate) {
      const { plan } = await api.fillTemplate(filling);
      return api.createSwarm({ plan, board, cwd, draft, brief: true });
    },
    onSuccess: () => refresh(keys.swarmList),
  });
}

export function useSaveTemplate() {
  return useOperation(api.saveTemplate, () => void refresh(keys.templates));
}

export function useReusePreview(input: InputOf<"previewReuse">) {
  return useQuery({
    queryKey: [...keys.cards, "reuse", input],
    queryFn: () => api.previewReuse(input),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useRerun() {
  return useOperation(api.rerunSwarm, () => refresh(keys.swarmList));
}

export function useStartPlanning() {
  return useOperation(api.startPlanning);
}

export function usePlanning(cardId: string | undefined) {
  return useQuery({
    queryKey: keys.planning(cardId),
    queryFn: cardId ? () => api.getPlanning({ id: cardId }) : skipToken,
  });
}
