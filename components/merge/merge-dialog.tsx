import { CircleDashed, GitBranch } from "lucide-react";
import { useSwarmDiff } from "@/components/data/changes";
import { useMay } from "@/components/data/me";
import { useSwarm } from "@/components/data/swarms";
import { DiffDialog } from "@/components/diff/diff-dialog";
import { BringsToo } from "@/components/fan-out/built-on";
import { doubtsAmong, FlaggedCard } from "@/components/flags/flagged-card";
import { StatusBadge } from "@/components/status/status";
import { Callout } from "@/components/ui/callout";
import { count, list } from "@/lib/board/words";
import type { CardView, SwarmResult } from "@/lib/contract/views";
import { BranchState } from "./branch-state";
import { MergeForm } from "./merge-form";
import { isPartlyMerged, isWorkDone } from "./readiness";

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
  const { id, title, standing, cards } = swarm;
  const planned = cards.filter(({ parentId, dropped }) => parentId === null && !dropped);
  const done = planned.filter((card) => card.status === "done");
  const doubts = doubtsAmong(cards);
  return (
    <DiffDialog
      subjectId={id}
      title={title}
      badge={<StatusBadge status={standing} compact />}
      diff={diff}
      footer={
        may("mergeSwarm") && diff.data?.files.length !== 0 && <MergeForm swarm={swarm} diff={diff} onMerged={onClose} />
      }
      onClose={onClose}
    >
      <BranchState swarm={swarm} />
      <p className="wrap-anywhere">
        {isPartlyMerged(git)
          ? `This is what is left since the last merge: the changes of ${count(git.unmerged, "card")}. It is in `
          : `It has ${git.cards > 0 ? `the changes of ${count(git.cards, "card")}` : "no change of its own"}, and is in `}
        <span className="font-mono text-sm">{swarm.dir}</span>. The swarm has {count(done.length, "done card")}
        {describeTrust(done)}.
      </p>
      {!git.merged && <BringsToo cards={git.builtOn} />}
      {doubts.length > 0 && (
        <ul aria-label="Flagged" className="divide-y divide-amber/20 rounded-lg border border-amber/20 bg-amber/5">
          {doubts.map((doubt) => (
            <FlaggedCard key={doubt.card.id} doubt={doubt} />
          ))}
        </ul>
      )}
      {git.notTaken > 0 && (
        <Callout tone="amber" icon={GitBranch} heading="Some work is not on this branch">
          <p>
            It leaves out the changes of {count(git.notTaken, "card")} that you marked done. A card’s panel says where
            they are.
          </p>
        </Callout>
      )}
      {!isWorkDone(swarm) && (
        <Callout tone="amber" icon={CircleDashed} heading="The swarm is not done">
          <p>A merge now leaves out {count(planned.length - done.length, "card")}. You can merge again later.</p>
        </Callout>
      )}
    </DiffDialog>
  );
}

/** Such as ": 3 verified and 1 flagged". Commands that nothing tested are in neither count. */
function describeTrust(done: CardView[]): string {
  const counts = (["verified", "flagged", "unverified"] as const).flatMap((trust) => {
    const amount = done.filter((card) => card.trust === trust).length;
    return amount > 0 ? `${amount.toLocaleString("en")} ${trust}` : [];
  });
  return counts.length > 0 ? `: ${list(counts)}` : "";
}
