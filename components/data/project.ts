import { skipToken, useQuery } from "@tanstack/react-query";
import { api, keys, useOperation } from "./api";
import { refreshProfiles } from "./refresh";

/** No event tells of an edit to the file, so it is read again whenever it comes into view. Null asks nothing. */
export function useProjectOfBoard(board: string | null) {
  return useQuery({
    queryKey: keys.project(board),
    queryFn: board === null ? skipToken : () => api.getProject({ board }),
    staleTime: 0,
  });
}

/** It stays as it was first read, so that what the owner trusts cannot change between the reading and the click. */
export function useProjectAsOpened(dir: string) {
  return useQuery({
    queryKey: keys.projectAsOpened(dir),
    queryFn: () => api.getProject({ dir }),
    staleTime: "static",
    gcTime: 0,
  });
}

export function useTrustProject() {
  return useOperation(api.trustProject, refreshProfiles);
}
