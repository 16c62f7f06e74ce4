import { skipToken, useQuery } from "@tanstack/react-query";
import type { Status } from "@/lib/contract/status";
import type { CardView } from "@/lib/contract/views";
import { keys } from "./api";

/* What the event stream writes straight into the cache. */

export function useStatus(): Status | undefined {
  return useQuery<Status>({ queryKey: keys.status, queryFn: skipToken }).data;
}

/** Kept apart from its card, so that a new line redraws only itself and a slow refetch cannot bring an old one back. */
export function useActivity(card: CardView): string | null {
  return useQuery<string | null>({ queryKey: keys.activity(card.id), queryFn: skipToken }).data ?? card.activity;
}
