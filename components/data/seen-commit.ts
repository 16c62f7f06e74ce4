import { skipToken, useQuery } from "@tanstack/react-query";
import type { CardView } from "@/lib/contract/views";
import { keys, queryClient } from "./api";

/*
 * The commit that this tab's reviewer knows of: the first that was shown of a card in review, until they choose to look
 * at a later one. Every verdict names it, so a diff that is refetched cannot change what they approve.
 */

type Card = Pick<CardView, "id"> & Partial<Pick<CardView, "startedAt">>;

const keyOf = ({ id, startedAt = null }: Card) => keys.seenCommit(id, startedAt);

export function seenCommitOf(card: Card): string | undefined {
  return queryClient.getQueryData(keyOf(card));
}

export function useSeenCommit(card: Card): string | undefined {
  return useQuery<string>({ queryKey: keyOf(card), queryFn: skipToken, gcTime: Number.POSITIVE_INFINITY }).data;
}

export function noteSeen(card: Card, commit: string | null | undefined): void {
  if (commit) queryClient.setQueryData(keyOf(card), commit);
}
