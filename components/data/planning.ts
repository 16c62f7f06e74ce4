import { keepPreviousData, skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { PlaceChoice } from "@/lib/board/place";
import type { Filling } from "@/lib/board/template";
import type { InputOf } from "@/lib/contract";
import { api, keys, useOperation } from "./api";
import { useOutlookOf } from "./places";
import { refresh } from "./refresh";

interface FromTemplate extends Pick<InputOf<"createSwarm">, "board" | "draft" | keyof PlaceChoice> {
  name: string;
  filling: Filling;
  /** The most that the swarm may spend. */
  usd?: number;
}

export function useTemplates() {
  return useQuery({ queryKey: keys.templates, queryFn: async () => (await api.listTemplates({})).templates });
}

export function useCreateFromTemplate() {
  return useMutation({
    mutationFn: async (request: FromTemplate) => api.createSwarm({ ...(await filled(request)), brief: true }),
    onSuccess: () => refresh(keys.swarmList),
  });
}

export function useTemplateOutlook(request: FromTemplate | undefined) {
  return useOutlookOf("template", request, async (asked, signal) =>
    api.forecastPlan({ ...(await filled(asked)), draft: true, brief: true }, signal),
  );
}

async function filled({ name, filling, usd, ...rest }: FromTemplate) {
  const { plan } = await api.fillTemplate({ name, ...filling });
  return { ...rest, plan: usd ? { ...plan, budget: { ...Object(plan.budget), usd } } : plan };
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
