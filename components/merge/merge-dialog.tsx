import { CircleDashed, GitBranch } from "lucide-react";
import { useSwarmDiff } from "@/components/data/changes";
import { useMay } from "@/components/data/me";
import { useSwarm } from "@/components/data/swarms";
import { DiffDialog } from "@/components/diff/diff-dialog";
import { StatusBadge } from "@/components/status/status";
import { Callout } from "@/components/ui/callout";
import { count } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";
import { BranchState } from "./branch-state";
import { MergeForm } from "./merge-form";

/** All that a swarm's done cards have changed, and for the owner the means to take it. */
export function MergeDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { data: swarm } = useSwarm(id);
  return swarm?.git && <Merging swarm={swarm} git={swarm.git} onClose={onClose} />;
}

interface MergingProps {
  swarm: SwarmResult;
  git: NonNullable<SwarmResult["git"]>;
  onClose: () => void;
}

function Merging({ swarm, git, onClose }: MergingProps) {
  const diff = useSwarmDiff(swarm);
  const may = useMay();
  const { id, title, status, cards } = swarm;
  const planned = cards.filter(({ parentId }) => parentId === null);
  const done = planned.filter((card) => card.status === "done");
  const unverified = done.filter(({ verifiedBy }) => verifiedBy.length === 0).length;
  const partial = status !== "done";
  return (
    <DiffDialog
      subjectId={id}
      title={title}
      badge={<StatusBadge status={status} compact />}
      diff={diff}
      footer={
        may("mergeSwarm") &&
        diff.data?.files.length !== 0 && (
          <MergeForm id={id} into={git.into} diff={diff} partial={partial} onMerged={onClose} />
        )
      }
      onClose={onClose}
    >
      <BranchState git={git} />
      <p className="wrap-anywhere">
        It has the changes of {count(git.cards, "card")}, and is in{" "}
        <span className="font-mono text-sm">{swarm.dir}</span>. The swarm has {count(done.length, "done card")}:{" "}
        {done.length - unverified} verified, and {unverified} unverified.
      </p>
      {git.notTaken > 0 && (
        <Callout tone="amber" icon={GitBranch} heading="Some work is not on this branch">
          <p>
            It leaves out the changes of {count(git.notTaken, "card")} that you marked done. A card’s panel says where
            they are.
          </p>
        </Callout>
      )}
      {partial && (
        <Callout tone="amber" icon={CircleDashed} heading="The swarm is not done">
          <p>A merge now leaves out {count(planned.length - done.length, "card")}. You can merge again later.</p>
        </Callout>
      )}
    </DiffDialog>
  );
}
