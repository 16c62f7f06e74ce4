import { api } from "@/components/data/api";
import { Clamp } from "@/components/ui/clamp";
import { DataTree } from "@/components/ui/data-tree";
import { Prose } from "@/components/ui/prose";
import type { Handoff } from "@/lib/board/handoff";
import { Artifact } from "./artifact";

export function HandoffView({ handoff: { summary, data, artifacts }, cardId }: { handoff: Handoff; cardId?: string }) {
  return (
    <div className="space-y-2.5">
      <Clamp>{summary.trim() ? <Prose>{summary}</Prose> : <p className="text-faint">No summary.</p>}</Clamp>
      {data !== null && data !== undefined && (
        <div className="rounded-md border bg-raised px-2.5 py-2">
          <DataTree value={data} />
        </div>
      )}
      {artifacts.length > 0 && (
        <ul aria-label="Artifacts" className="flex flex-wrap gap-1.5">
          {artifacts.map((path, index) => (
            <li key={path}>
              <Artifact path={path} fetch={cardId ? () => api.downloadArtifact({ id: cardId, index }) : undefined} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
