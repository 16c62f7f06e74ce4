import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { useReusePreview } from "@/components/data/planning";
import { Callout } from "@/components/ui/callout";
import { Choice } from "@/components/ui/choices";

/** What reusing a swarm would not carry over. Its form gets the field `all` if every card is to be kept. */
export function LeftBehind({ swarmId: id, template }: { swarmId: string; template?: true }) {
  const [all, setAll] = useState(false);
  const { leftOut = [], warnings = [] } = useReusePreview({ id, all, template }).data ?? {};
  const hasChoice = useReusePreview({ id, all: false, template }).data?.leftOut.length;
  return (
    <>
      {warnings.length > 0 && (
        <Callout
          tone="amber"
          icon={TriangleAlert}
          heading={leftOut.length > 0 ? "Some cards stay behind" : "Some of it stays behind"}
        >
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Callout>
      )}
      {Boolean(hasChoice) && (
        <Choice
          type="checkbox"
          name="all"
          label="Include every card"
          checked={all}
          onChange={({ target }) => setAll(target.checked)}
        />
      )}
    </>
  );
}
