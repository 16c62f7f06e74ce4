import { GitPullRequestCreate } from "lucide-react";
import { lazy, Suspense } from "react";
import type { Action } from "@/components/actions/action";
import type { SwarmResult } from "@/lib/contract/views";

const OpenDialog = lazy(async () => ({ default: (await import("./open-dialog")).OpenDialog }));

/** Absent unless the swarm has work that is neither merged nor in a pull request. */
export function proposing({ id, git, pullRequest, shelvedAt }: SwarmResult): Action | undefined {
  if (!git || git.empty || git.merged?.pushed === false || shelvedAt !== null) return undefined;
  if (pullRequest && pullRequest.state !== "closed") return undefined;
  return {
    label: "Pull request…",
    icon: GitPullRequestCreate,
    verb: { name: "openPullRequest" },
    dialog: (close) => (
      <Suspense>
        <OpenDialog id={id} onClose={close} />
      </Suspense>
    ),
  };
}
