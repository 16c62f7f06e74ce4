import { Ban, LockOpen, Pause, Play, RotateCcw } from "lucide-react";
import { isWorkDone } from "@/components/merge/readiness";
import { proposing } from "@/components/pull-request/action";
import { isGoing, isShelvable } from "@/lib/board/swarm";
import { shorten } from "@/lib/board/words";
import type { PhaseView, SwarmResult } from "@/lib/contract/views";
import type { Action } from "./action";
import { isPutOff } from "./card-actions";
import { merging, updating } from "./merge-actions";
import { editingChecks } from "./rehearsal-actions";
import { shelving, unshelving } from "./shelf-actions";

/** What a swarm's state allows: the one next step, if there is one, and the rest. */
export function swarmActions(swarm: SwarmResult): { primary?: Action; others: Action[] } {
  if (swarm.shelvedAt !== null) return { primary: unshelving(swarm.id), others: [] };
  const { primary, others } = actionsInUse(swarm);
  const isOpen = swarm.git && swarm.git.merged?.pushed !== false && swarm.status !== "cancelled";
  const update = isOpen && swarm.status !== "draft" ? [updating(swarm)] : [];
  const proposal = proposing(swarm);
  return {
    primary,
    others: [
      ...(proposal ? [proposal] : []),
      ...others,
      ...update,
      editingChecks(swarm.id),
      ...(isShelvable(swarm) ? [shelving(swarm.id)] : []),
    ],
  };
}

function actionsInUse(swarm: SwarmResult): ReturnType<typeof swarmActions> {
  const { status, cards, phases } = swarm;
  // A child's failure is its parent's to deal with.
  const hasFailure = cards.some((card) => card.status === "failed" && card.parentId === null);
  const hasCancelled = cards.some((card) => card.status === "cancelled" && card.parentId === null && !card.dropped);
  const hasHeld = cards.some((card) => isPutOff(card) || card.waitingOn?.kind === "attention");
  const input = { id: swarm.id };
  const going = isGoing(status) && status !== "done";
  const gate = phases.find((phase) => phase.status === "needs_you" && phase.gate === "closed");

  const start: Action = { label: "Start", icon: Play, verb: { name: "startSwarm", input } };
  const pause: Action = { label: "Pause", icon: Pause, verb: { name: "pauseSwarm", input } };
  const resume: Action = { label: "Resume", icon: Play, verb: { name: "resumeSwarm", input } };
  const retry: Action = {
    label: hasFailure ? "Retry failed" : "Try all now",
    icon: RotateCcw,
    verb: { name: "retrySwarm", input: { ...input, skipCancelled: true } },
  };
  const retryAll: Action = {
    label: hasFailure ? "Retry failed and cancelled" : "Retry cancelled",
    icon: RotateCcw,
    verb: { name: "retrySwarm", input },
  };
  const cancel: Action = {
    label: "Cancel swarm",
    icon: Ban,
    verb: { name: "cancelSwarm", input },
    confirmation: {
      title: `Cancel “${shorten(swarm.title, 80)}”?`,
      text: "Live runs stop and every unfinished card is cancelled. Finished cards keep their handoffs.",
      danger: true,
    },
  };

  const isStopped = status === "failed" || (status === "cancelled" && swarm.startedAt !== null);
  const allowed = [
    status === "draft" && start,
    status === "paused" && resume,
    going && gate && approval(gate),
    status === "running" && pause,
    (hasFailure || hasHeld) && status !== "done" && status !== "cancelled" && retry,
    isStopped && (hasCancelled || status === "cancelled" || !(hasFailure || hasHeld)) && retryAll,
    going && status !== "running" && pause,
    status !== "done" && status !== "cancelled" && cancel,
  ].filter((action) => typeof action === "object");

  const [first, ...rest] = allowed;
  const merge = swarm.git && !swarm.git.empty ? [merging(swarm)] : [];
  // While flags or the check of the branch hold the merge, it is still the next step, and its dialog says what is left.
  const isNext = status === "done" ? !swarm.git?.merged : going && status !== "paused" && isWorkDone(swarm);
  if (isNext) return { primary: merge[0], others: allowed };
  // A swarm that waits for an answer has its next step on a card.
  if (first === pause && status !== "running") return { others: [...merge, ...allowed] };
  return { primary: first, others: [...merge, ...rest] };
}

export function approval({ id, name }: Pick<PhaseView, "id" | "name">): Action {
  return { label: `Approve ${shorten(name, 24)}`, icon: LockOpen, verb: { name: "approvePhase", input: { id } } };
}
