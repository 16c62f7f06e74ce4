import { merging, swarmInspection } from "@/components/actions/merge-actions";
import { ActionButton } from "@/components/actions/perform";
import type { SwarmResult } from "@/lib/contract/views";
import { BranchState } from "./branch-state";
import { whyNoMerge } from "./readiness";

/** A loose card's swarm has no header, so its Merge is here. */
export function Branch({ swarm }: { swarm: SwarmResult }) {
  const { git, loose, counts } = swarm;
  if (!git || counts.done === 0) return null;
  if (git.empty) return <p className="shrink-0 text-faint text-sm">No changes to merge</p>;
  const obstacle = whyNoMerge(swarm);
  return (
    <BranchState git={git}>
      {!loose && <ActionButton action={swarmInspection(swarm)} variant="quiet" className="-my-1 -ml-1" />}
      {loose && (
        <ActionButton
          action={merging(swarm)}
          variant={git.merged || obstacle ? "plain" : "primary"}
          title={obstacle}
          className="ml-auto"
        />
      )}
    </BranchState>
  );
}
