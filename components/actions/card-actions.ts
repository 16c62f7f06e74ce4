import { Ban, Check, ListPlus, RotateCcw, Square } from "lucide-react";
import { allows } from "@/lib/board/transitions";
import { shorten } from "@/lib/board/words";
import type { CardView } from "@/lib/contract/views";
import type { Action } from "./action";
import { reviewActions } from "./review-actions";

type Card = Pick<CardView, "id" | "title" | "status" | "waitingOn">;

/** What a card's status allows. Buttons and drops both choose from these. */
export function cardActions({ id, title, status, waitingOn }: Card) {
  // An agent that asks for a permission is still alive, and a spent budget would stop a retry at once.
  const asks = waitingOn?.kind === "permission";
  const spent = waitingOn?.kind === "budget";
  const unmerged = waitingOn?.kind === "conflict" ? " Its work will not be merged." : "";
  const { approve, sendBack } = reviewActions(id);
  const input = { id };
  const when = (allowed: boolean, action: Action) => (allowed ? action : undefined);
  return {
    queue: when(allows(status, "queue"), { label: "Queue", icon: ListPlus, verb: { name: "queueCard", input } }),
    retry: isPutOff({ waitingOn }) ? tryingNow(id) : when(allows(status, "retry") && !asks && !spent, retrial(id)),
    approve: when(allows(status, "approve"), approve),
    sendBack: when(allows(status, "request changes"), sendBack),
    markDone: when(allows(status, "mark done") && !asks && waitingOn?.kind !== "stopping", {
      label: "Mark done",
      icon: Check,
      verb: { name: "markCardDone", input },
      confirmation: {
        title: `Mark “${shorten(title, 80)}” as done?`,
        text: `It will not run, and the cards that wait for it will go ahead without its result.${unmerged} This cannot be undone.`,
      },
    }),
    cancel: when(allows(status, "cancel"), {
      ...(status === "running" ? { label: "Stop", icon: Square } : { label: "Cancel", icon: Ban }),
      verb: { name: "cancelCard", input },
    }),
  };
}

export function retrial(id: string): Action {
  return { label: "Retry", icon: RotateCcw, verb: { name: "retryCard", input: { id } } };
}

export function isPutOff({ waitingOn }: Pick<Card, "waitingOn">): boolean {
  return waitingOn?.kind === "deferred" || waitingOn?.kind === "retry";
}

export function tryingNow(id: string): Action {
  return { ...retrial(id), label: "Try now" };
}
