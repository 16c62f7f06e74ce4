import { Ban, ListPlus, Square } from "lucide-react";
import { seenCommitOf } from "@/components/data/seen-commit";
import { type Family, isWanted } from "@/components/delegation/family";
import { approvalLabel, awaitsAcceptance, kindsOf } from "@/components/status/flags";
import { isLeftByReviewer } from "@/lib/board/card";
import { allows } from "@/lib/board/transitions";
import type { CardView } from "@/lib/contract/views";
import type { Action } from "./action";
import { markingDone } from "./mark-done";
import { retrial } from "./retrial";
import { followingUp, reviewActions } from "./review-actions";

type Card = Pick<CardView, "id" | "status" | "waitingOn"> &
  Partial<Pick<CardView, "startedAt" | "trust" | "flags" | "parentId" | "dropped" | "role" | "bestOf" | "review">>;

/** Below a verdict or an answer, a bare "Cancel" would seem to be the form's own. */
const UNDER_A_FORM = {
  label: "Cancel card",
  confirmation: {
    title: "Cancel this card?",
    text: "Its work so far is not used, and the cards that wait for it do not start. A retry runs it again.",
    danger: true,
  },
};

/** What a card's status allows. Buttons and drops both choose from these. */
export function cardActions(card: Card, family?: Family) {
  const { id, status, waitingOn, role } = card;
  // An agent that asks for a permission is still alive, and a spent budget would stop a retry at once.
  const asks = waitingOn?.kind === "permission";
  const spent = waitingOn?.kind === "budget";
  const isWantedAgain = !family || isWanted(card, family);
  // Only its checks make a candidate done.
  const competes = role === "candidate" || role === "runner_up";
  const commit = status === "review" ? seenCommitOf(card) : undefined;
  const { approve, sendBack } = reviewActions(id, { commit, flags: kindsOf(card) });
  const input = { id };
  const when = (allowed: boolean, action: Action) => (allowed ? action : undefined);
  return {
    queue: when(allows(status, "queue"), { label: "Queue", icon: ListPlus, verb: { name: "queueCard", input } }),
    retry: isPutOff({ waitingOn })
      ? tryingNow(id)
      : isLeftByReviewer(card)
        ? { ...retrial(id), label: "Ask its reviewer again" }
        : when(allows(status, "retry") && !asks && !spent && isWantedAgain, retrial(id)),
    approve: awaitsAcceptance(card)
      ? { ...approve, label: "Accept" }
      : when(allows(status, "approve"), { ...approve, label: approvalLabel(card) }),
    sendBack:
      status === "done"
        ? when(!card.parentId || Boolean(role), followingUp(id))
        : when(allows(status, "request changes"), sendBack),
    markDone: when(
      allows(status, "mark done") && !card.dropped && !competes && !asks && waitingOn?.kind !== "stopping",
      markingDone(id),
    ),
    cancel: when(allows(status, "cancel"), {
      ...(status === "running" ? { label: "Stop", icon: Square } : { label: "Cancel", icon: Ban }),
      ...((status === "review" || status === "blocked") && UNDER_A_FORM),
      verb: { name: "cancelCard", input },
    }),
  };
}

export function isPutOff({ waitingOn }: Pick<Card, "waitingOn">): boolean {
  return waitingOn?.kind === "deferred" || waitingOn?.kind === "retry";
}

export function tryingNow(id: string): Action {
  return { ...retrial(id), label: "Try now" };
}
