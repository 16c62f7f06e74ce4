import { toast } from "sonner";
import { useUpdateSwarm } from "@/components/data/changes";
import { count } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";

export const UPDATING = "Merging and checking. This can take minutes.";

/** An update may outlast the dialog that began it, so a toast says how it ended. */
export function useUpdate(id: string, onEnded: (madeCard: boolean) => void) {
  const { mutateAsync, isPending } = useUpdateSwarm(id);
  return {
    isPending,
    start(from?: string) {
      if (isPending) return;
      mutateAsync({ from }, { onSuccess: ({ cardId }) => onEnded(cardId !== null) }).then(
        (result) => toast(describe(result)),
        (error) => toast.error(error.message),
      );
    },
  };
}

function describe({ from, commits, cardId }: OutputOf<"updateSwarm">): string {
  if (commits === 0) return `The branch has all of ${from} already.`;
  const news = `${count(commits, "commit")} of ${from}`;
  return cardId ? `A new card is bringing in ${news}, since that needs mending.` : `Brought in ${news}.`;
}
