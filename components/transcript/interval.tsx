import { endingOf } from "@/components/status/endings";
import { StatusIcon } from "@/components/status/status";
import { formatDuration } from "@/components/ui/time";
import { isAgent } from "@/lib/board/profile";
import type { RunView } from "@/lib/contract/views";

/** What came between two runs of one attempt. */
export function Interval({ before, after }: { before: RunView; after: RunView }) {
  const { label, like } = endingOf(before);
  const gap = formatDuration(after.startedAt - (before.endedAt ?? after.startedAt));
  const resumes = isAgent(after.profile) && before.outcome !== "cancelled";
  return (
    <p
      title={before.detail ?? undefined}
      className="my-2 flex items-center gap-1.5 text-faint before:mr-1 before:flex-1 before:border-t before:border-line-strong after:ml-1 after:flex-1 after:border-t after:border-line-strong"
    >
      <StatusIcon status={like} decorative />
      {label}, and {resumes ? "carried on" : "started again"} {gap} later
    </p>
  );
}
