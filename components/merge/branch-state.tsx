import { CloudUpload, GitBranch, GitMerge } from "lucide-react";
import type { ReactNode } from "react";
import { PullRequestSummary } from "@/components/pull-request/summary";
import { ExternalLink } from "@/components/ui/external-link";
import { Moment } from "@/components/ui/time";
import { count } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";
import { isPartlyMerged } from "./readiness";

/** Where a swarm's work is, and whether it has been taken. Its children follow on the same line. */
export function BranchState({ swarm, children }: { swarm: SwarmResult; children?: ReactNode }) {
  const { git, pullRequest } = swarm;
  if (!git) return null;
  const { branch, merged } = git;
  // An open pull request stands in for the branch, whose name it has.
  const isProposed = pullRequest?.state === "open";
  const Icon = merged?.pushed ? CloudUpload : GitMerge;
  return (
    <div className="flex max-w-full shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 text-sm text-soft">
      <p hidden={isProposed} className="flex min-w-0 items-center gap-1.5">
        <GitBranch role="img" aria-label="Branch" className="text-faint" />
        <span className="truncate font-mono">{branch}</span>
      </p>
      <PullRequestSummary swarm={swarm} />
      {merged ? (
        <p className="flex min-w-0 items-center gap-1.5 whitespace-nowrap">
          <Icon className="text-green" />
          <span className="truncate font-medium text-green">
            {merged.pushed ? "Pushed to" : "Merged into"} {merged.into}
          </span>
          <span className="text-faint">
            <Moment at={merged.at} />
          </span>
        </p>
      ) : (
        <p hidden={isProposed} className="text-faint">
          {isPartlyMerged(git) ? `${count(git.unmerged, "card")} not merged yet` : "Not merged"}
        </p>
      )}
      {merged?.pushed && merged.url && !pullRequest && <ExternalLink href={merged.url}>Ask for a merge</ExternalLink>}
      {children}
    </div>
  );
}
