import { Performer } from "@/components/actions/perform";
import { onDemand } from "@/components/navigation/on-demand";
import { setParam, useParam } from "@/components/navigation/params";

const ComparisonDialog = onDemand("Candidates", async () => (await import("./comparison")).ComparisonDialog);

/** The comparison that the address names. A diff or a question that is opened from it comes above it. */
export function OpenComparison() {
  const id = useParam("compare");
  return (
    id && (
      <Performer>
        <ComparisonDialog key={id} id={id} onClose={() => setParam("compare", null)} />
      </Performer>
    )
  );
}
