import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import type { InputOf, OutputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { useRested } from "./use-rested";

export type PlanForecast = OutputOf<"forecastPlan">;

/** What the server expects of a plan that is yet to start. While it is `stale`, it is that of an earlier request. */
export interface Outlook<Data = PlanForecast> {
  forecast: Data | undefined;
  error: Error | null;
  stale: boolean;
}

export function useKnownDirectories(allowed: boolean) {
  return useQuery({
    queryKey: keys.directories,
    queryFn: allowed ? async () => (await api.listDirectories({})).directories : skipToken,
    gcTime: 0,
  });
}

/** Asks each time that the typing rests. With no request, it asks nothing. */
export function useOutlookOf<Request extends object, Data>(
  name: string,
  request: Request | undefined,
  ask: (request: Request, signal: AbortSignal) => Promise<Data>,
): Outlook<Data> {
  const { value: rested, isBehind } = useRested(request);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: keys.outlook(name, rested),
    queryFn: rested ? ({ signal }) => ask(rested, signal) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!request) return { forecast: undefined, error: null, stale: false };
  return { forecast: data, error, stale: isPlaceholderData || isBehind };
}

export function usePlanOutlook(request: Omit<InputOf<"forecastPlan">, "draft"> | undefined): Outlook {
  return useOutlookOf("plan", request, (asked, signal) => api.forecastPlan({ ...asked, draft: true }, signal));
}

export function useSavedPlanOutlook(request: InputOf<"forecastSavedPlan">): Outlook {
  return useOutlookOf("saved plan", request, api.forecastSavedPlan);
}
