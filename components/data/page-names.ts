import type { QueryClient } from "@tanstack/react-query";
import type { Client } from "@/lib/contract/client";
import type { Names } from "./plain-words";

const MOST_ASKED = 10;

/** Most of what a refusal names is in the cache. For the rest, such as a card of another swarm, the server is asked. */
export async function namesFor(ids: string[], cache: QueryClient, client: Client): Promise<Names> {
  const titles = new Map(ids.map((id) => [id, cachedTitle(id, cache)]));
  const unknown = ids.filter((id) => !titles.get(id)).slice(0, MOST_ASKED);
  await Promise.allSettled(
    unknown.map(async (id) => {
      const found = await client.getCard({ id }).catch(() => client.getSwarm({ id, brief: true }));
      titles.set(id, found.title);
    }),
  );
  return { titleOf: (id) => titles.get(id), labelOf };
}

function cachedTitle(id: string, cache: QueryClient): string | undefined {
  const values = cache.getQueriesData({}).map(([, data]) => data);
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    if ("id" in value && value.id === id && "title" in value) return String(value.title);
    for (const part of Object.values(value)) values.push(part);
  }
}

/** A control that is made from a field's description says which field it is for. */
function labelOf(field: string): string | undefined {
  return document.querySelector<HTMLElement>(`[data-field="${field}"]`)?.dataset.label;
}
