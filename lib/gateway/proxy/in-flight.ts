import type { Caller } from "../caller";

const byCaller = new WeakMap<Caller, Promise<unknown>>();

export function track<Result>(caller: Caller, request: Promise<Result>): Promise<Result> {
  const all = Promise.allSettled([byCaller.get(caller), request]).then(() => {});
  byCaller.set(caller, all);
  return request;
}

/** Resolves once every request that the run's program has made is metered, so that its card ends with the full sum. */
export async function allMetered(caller: Caller): Promise<void> {
  await byCaller.get(caller);
}
