import clsx from "clsx";
import { useState } from "react";
import { api } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Clamp } from "@/components/ui/clamp";
import { DataTree } from "@/components/ui/data-tree";
import { Prose } from "@/components/ui/prose";
import type { Handoff } from "@/lib/board/handoff";
import { Artifact } from "./artifact";

const ARTIFACTS_AT_ONCE = 12;

interface HandoffViewProps {
  handoff: Handoff;
  cardId?: string;
  /** It is one of many, so long data starts folded too. */
  compact?: boolean;
}

export function HandoffView({ handoff: { summary, data, artifacts }, cardId, compact }: HandoffViewProps) {
  const [shown, setShown] = useState(ARTIFACTS_AT_ONCE);
  return (
    <div className={compact ? "space-y-1.5" : "space-y-2.5"}>
      <Clamp>{summary.trim() ? <Prose>{summary}</Prose> : <p className="text-faint">No summary.</p>}</Clamp>
      {data !== null && data !== undefined && (
        <div className={clsx("rounded-md px-2.5", compact ? "bg-well py-1" : "border bg-raised py-2")}>
          {compact ? (
            <Clamp short>
              <DataTree value={data} />
            </Clamp>
          ) : (
            <DataTree value={data} />
          )}
        </div>
      )}
      {artifacts.length > 0 && (
        <ul aria-label="Artifacts" className="flex flex-wrap gap-1.5">
          {artifacts.slice(0, shown).map((path, index) => (
            <li key={path}>
              <Artifact path={path} fetch={cardId ? () => api.downloadArtifact({ id: cardId, index }) : undefined} />
            </li>
          ))}
          {artifacts.length > shown && (
            <li>
              <Button variant="quiet" onClick={() => setShown(shown * 4)}>
                Show more ({artifacts.length - shown} left)
              </Button>
            </li>
          )}
        </ul>
      )}
    </div>
  );
}
