import { GitMerge } from "lucide-react";
import type { Action } from "@/components/actions/action";
import { merging } from "@/components/actions/merge-actions";
import { ActionButton } from "@/components/actions/perform";
import { BranchState } from "@/components/merge/branch-state";
import { whyNoMerge } from "@/components/merge/readiness";
import { proposing } from "@/components/pull-request/action";
import { count } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";

/** Absent if there is nothing left to merge. */
export function mergeAfterReview(swarm: SwarmResult): Action | undefined {
  return swarm.git && !swarm.git.empty && !swarm.git.merged ? merging(swarm) : undefined;
}

/** Where a review ends: the branch, and the way to merge it. */
export function Ending({ swarm, unseen }: { swarm: SwarmResult; unseen: number }) {
  const { git } = swarm;
  if (!git || git.empty) return null;
  const [merge, proposal, obstacle] = [mergeAfterReview(swarm), proposing(swarm), whyNoMerge(swarm)];
  const advice = unseen > 0 ? `You have yet to see ${count(unseen, "card")}.` : "You have seen every card.";
  return (
    <section aria-label="Merge" className="flex flex-wrap items-center gap-3 rounded-xl border bg-well p-3 md:p-4">
      <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-accent/10 text-accent max-sm:hidden">
        <GitMerge className="size-5" />
      </span>
      <div className="min-w-0 flex-1 basis-56 space-y-0.5">
        <h2 className="font-semibold">{merge ? (obstacle ?? advice) : "Nothing is left to merge."}</h2>
        <BranchState swarm={swarm} />
      </div>
      {proposal && <ActionButton action={proposal} />}
      {merge && <ActionButton action={merge} variant={obstacle || unseen > 0 ? "plain" : "primary"} />}
    </section>
  );
}
