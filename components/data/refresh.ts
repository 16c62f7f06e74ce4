import type { Query, QueryKey } from "@tanstack/react-query";
import { keys, queryClient } from "./api";

const LEAST_REST_MS = 50;

/** Resting for longer than a fetch took leaves the server most of its time, however large the swarm is. */
const REST_PER_FETCH = 3;

interface Pace {
  rested: Promise<unknown>;
  next?: Promise<void>;
}

const paces = new WeakMap<Query, Pace>();

/** Everything that a change to a swarm, or to one of its cards, can alter. */
export function refreshSwarm(id: string | null): Promise<unknown> {
  return refresh(keys.swarm(id), keys.swarmList, keys.looseCards, keys.cards, keys.needs);
}

/** Profiles and their workers are shared, so a change to one can alter why any card waits. */
export function refreshProfiles(): Promise<unknown> {
  return refresh(keys.profiles, keys.swarms, keys.looseCards, keys.cards);
}

/** Resolves once every matching query on screen has been fetched after this call. The others wait until shown. */
export function refresh(...queryKeys: QueryKey[]): Promise<unknown> {
  const queries = queryKeys.flatMap((queryKey) => queryClient.getQueryCache().findAll({ queryKey }));
  return Promise.all(queries.map((query) => (query.isActive() ? fetchInTurn(query) : query.invalidate())));
}

/** However often it is called, one fetch is in flight and one more is waiting. */
function fetchInTurn(query: Query): Promise<void> {
  const pace = paces.get(query) ?? { rested: Promise.resolve() };
  paces.set(query, pace);
  pace.next ??= Promise.allSettled([pace.rested, query.promise]).then(() => {
    const started = performance.now();
    const fetched = queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true });
    pace.next = undefined;
    pace.rested = fetched.then(() => pause(Math.max(LEAST_REST_MS, (performance.now() - started) * REST_PER_FETCH)));
    return fetched;
  });
  return pace.next;
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
