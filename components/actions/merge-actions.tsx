import { FileDiff, GitMerge, GitPullRequestArrow } from "lucide-react";
import { isWorkDone } from "@/components/merge/readiness";
import { onDemand } from "@/components/navigation/on-demand";
import type { SwarmResult } from "@/lib/contract/views";
import type { Action } from "./action";

const MergeDialog = onDemand("Merge", async () => (await import("@/components/merge/merge-dialog")).MergeDialog);
const UpdateDialog = onDemand("Update", async () => (await import("@/components/merge/update-dialog")).UpdateDialog);

export function merging(swarm: SwarmResult): Action {
  const { id, git } = swarm;
  const label = isWorkDone(swarm) ? (git?.merged ? "Merge or push…" : "Merge…") : "Merge the done cards…";
  return { label, icon: GitMerge, verb: { name: "mergeSwarm" }, dialog: dialogFor(id) };
}

export function swarmInspection({ id }: SwarmResult): Action {
  return { label: "Read the diff", icon: FileDiff, verb: { name: "getSwarmDiff" }, dialog: dialogFor(id) };
}

export function updating(swarm: SwarmResult): Action {
  return {
    label: "Update the branch…",
    icon: GitPullRequestArrow,
    verb: { name: "updateSwarm" },
    dialog: (close) => <UpdateDialog swarm={swarm} onClose={close} />,
  };
}

function dialogFor(id: string) {
  return (close: () => void) => <MergeDialog id={id} onClose={close} />;
}
