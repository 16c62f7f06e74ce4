import { STAYS_IN_TRASH } from "@/components/actions/trash";
import { Choice } from "@/components/ui/choices";

/** Keeps its form from being sent until it is ticked. Each new name is asked about anew. */
export function ReplaceChoice({ noun, name }: { noun: string; name: string }) {
  return (
    <Choice key={name} type="checkbox" required label={`Replace the ${noun} “${name}”`} description={STAYS_IN_TRASH} />
  );
}
