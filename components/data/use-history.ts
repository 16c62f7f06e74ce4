import { type QueryKey, useInfiniteQuery } from "@tanstack/react-query";

/** A list that is read a page at a time. `list` names the field of a page that holds its items. */
export function useHistory<List extends string, Page extends Record<List, unknown[]> & { next: string | null }>(
  queryKey: QueryKey,
  list: List,
  read: (cursor?: string) => Promise<Page>,
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap((page): Page[List][number][] => page[list]),
  });
}
