import { useIsMutating, useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import type { InputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { refresh, refreshSwarm } from "./refresh";

/** A repository's open issues, as a file for the importer and the path that tells it from others. */
export function useFetchIssues() {
  return useMutation({
    async mutationFn(query: InputOf<"fetchIssues">) {
      const { path, content } = await api.fetchIssues(query);
      const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
      return { path, file: new File([bytes], "Open issues on GitHub") };
    },
    gcTime: 0,
  });
}

/**
 * A push may outlast the control that began it, so `isPending` is true of any for this swarm, and a refusal is a toast
 * unless `showsRefusal` says that the control will tell it.
 */
export function useOpenPullRequest(id: string, showsRefusal = () => false) {
  const mutationKey = ["pull request", id];
  const open = useMutation({
    mutationKey,
    mutationFn: (input: Omit<InputOf<"openPullRequest">, "id">) => api.openPullRequest({ id, ...input }),
    onSuccess({ created, number, warnings }) {
      const said = `${created ? "Opened" : "Updated"} pull request #${number}.`;
      if (warnings.length > 0) toast.warning(said, { description: warnings.join(" "), duration: 15_000 });
      else toast.success(said);
      return Promise.all([refreshSwarm(id), refresh(keys.diffs(id))]);
    },
    onError: (error) => void (showsRefusal() || toast.error(error.message, { duration: 15_000 })),
  });
  return { ...open, isPending: useIsMutating({ mutationKey }) > 0 };
}
