import { useQuery } from "@tanstack/react-query";
import { createContext, use, useCallback } from "react";
import { contract, type OperationName } from "@/lib/contract";
import { api, keys } from "./api";

export type May = (operation: OperationName) => boolean;

/** The board of the open swarm, while that swarm is shelved. */
export const OpenShelf = createContext<string | null>(null);

const LEAVE_IT_AS_IT_IS: OperationName[] = ["unshelveSwarm", "mergeSwarm", "rerunSwarm"];

export function useMe() {
  return useQuery({ queryKey: keys.me, queryFn: () => api.getMe({}) });
}

/** Every control names the operation that it calls, and is offered only if the server lists that for this token. */
export function useMay(): May {
  const operations = useMe().data?.operations;
  const shelved = use(OpenShelf) !== null;
  return useCallback(
    (operation) => Boolean(operations?.includes(operation)) && !(shelved && changesSwarm(operation)),
    [operations, shelved],
  );
}

function changesSwarm(name: OperationName): boolean {
  const { method, path } = contract[name];
  return method === "POST" && /^\/api\/(swarm|phase|card)s\/:id/.test(path) && !LEAVE_IT_AS_IT_IS.includes(name);
}
