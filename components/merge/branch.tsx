import { merging, swarmInspection } from "@/components/actions/merge-actions";
import { ActionButton } from "@/components/actions/perform";
import { proposing } from "@/components/pull-request/action";
import type { SwarmResult } from "@/lib/contract/views";
import { BranchState } from "./branch-state";
import { whyNoMerge } from "./readiness";

/** A loose card's swarm has no header, so its Merge is here. */
export function Branch({ swarm }: { swarm: SwarmResult }) {
  const { git, loose, counts, pullRequest } = swarm;
  if (!git || (counts.done === 0 && !pullRequest)) return null;
  if (git.empty && !pullRequest) return <p className="shrink-0 text-faint text-sm">No changes to merge</p>;
  const obstacle = whyNoMerge(swarm);
  const proposal = loose && proposing(swarm);
  return (
    <BranchState swarm={swarm}>
      {!loose && (
        <ActionButton action={swarmInspection(swarm)} variant="quiet" className="-my-1 -ml-1">
          <span className={pullRequest ? "max-sm:sr-only" : undefined}>Read the diff</span>
        </ActionButton>
      )}
      {proposal && <ActionButton action={proposal} className="ml-auto" />}
      {loose && (
        <ActionButton
          action={merging(swarm)}
          variant={git.merged || obstacle ? "plain" : "primary"}
          title={obstacle}
          className={proposal ? undefined : "ml-auto"}
        />
      )}
    </BranchState>
  );
}
