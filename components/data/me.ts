import { useQuery } from "@tanstack/react-query";
import { useCallback } from "react";
import type { OperationName } from "@/lib/contract";
import { api, keys } from "./api";

export type May = (operation: OperationName) => boolean;

export function useMe() {
  return useQuery({ queryKey: keys.me, queryFn: () => api.getMe({}) });
}

/** Every control names the operation that it calls, and is offered only if the server lists that for this token. */
export function useMay(): May {
  const operations = useMe().data?.operations;
  return useCallback((operation) => operations?.includes(operation) ?? false, [operations]);
}
