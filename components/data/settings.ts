import { useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { refresh } from "./refresh";
import { useHistory } from "./use-history";

const HISTORY_AT_ONCE = 10;
const SHELVED_AT_ONCE = 40;

export function useTokens() {
  return useQuery({ queryKey: keys.tokens, queryFn: async () => (await api.listTokens({})).tokens });
}

export function usePlans() {
  return useQuery({ queryKey: keys.plans, queryFn: async () => (await api.listPlans({})).plans });
}

export function useSchedules() {
  return useQuery({ queryKey: keys.schedules, queryFn: async () => (await api.listSchedules({})).schedules });
}

export function useWebhooks() {
  return useQuery({ queryKey: keys.webhooks, queryFn: async () => (await api.listWebhooks({})).webhooks });
}

export function useFirings(name: string) {
  return useHistory(keys.firings(name), "firings", (cursor) =>
    api.listFirings({ name, limit: HISTORY_AT_ONCE, cursor }),
  );
}

export function useDeliveries() {
  return useHistory(keys.deliveries, "deliveries", (cursor) => api.listDeliveries({ limit: HISTORY_AT_ONCE, cursor }));
}

export function useBackups() {
  return useQuery({ queryKey: keys.backups, queryFn: async () => (await api.listBackups({})).backups, gcTime: 0 });
}

export function usePruningPreview() {
  return useQuery({
    queryKey: keys.pruningPreview,
    queryFn: ({ signal }) => api.prune({ dryRun: true }, signal),
    gcTime: 0,
  });
}

export function useShelvedSwarms(board: string) {
  return useHistory(keys.shelf(board, "swarms"), "swarms", (cursor) =>
    api.listSwarms({ board, shelved: true, limit: SHELVED_AT_ONCE, cursor }),
  );
}

export function useShelvedCards(board: string) {
  return useHistory(keys.shelf(board, "cards"), "cards", (cursor) =>
    api.listCards({ board, shelved: true, brief: true, limit: SHELVED_AT_ONCE, cursor }),
  );
}

export const useCreateBackup = () => useChange((input: InputOf<"createBackup">) => api.createBackup(input));
export const usePrune = () => useChange((input: InputOf<"prune">) => api.prune(input));
export const useCreateToken = () => useChange((input: InputOf<"createToken">) => api.createToken(input));
export const useSavePlan = () => useChange((input: InputOf<"savePlan">) => api.savePlan(input));
export const useStartPlan = () => useChange((input: InputOf<"startPlan">) => api.startPlan({ ...input, brief: true }));
export const useTestWebhook = () => useChange((name: string) => api.testWebhook({ name }));

/** An answer may hold a secret, so none is kept once its form has closed. */
export function useChange<Input, Output>(mutationFn: (input: Input) => Promise<Output>) {
  return useMutation({ mutationFn, gcTime: 0, onSuccess: () => void refresh(keys.settings) });
}
