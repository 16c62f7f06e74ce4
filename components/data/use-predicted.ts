import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { usePendingVerbs, type Verb } from "./verbs";

/** Lays the pending verbs over the server's answer. The cache holds only what the server said. */
export function usePredicted<Data>(
  { data, error }: Pick<UseQueryResult<Data>, "data" | "error">,
  predict: (data: Data, verb: Verb) => Data,
) {
  const verbs = usePendingVerbs();
  return { data: useMemo(() => data && verbs.reduce<Data>(predict, data), [data, verbs, predict]), error };
}
