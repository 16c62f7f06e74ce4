import { ArrowRight } from "lucide-react";
import { Chip } from "@/components/ui/chip";
import { chainOf, type Profile } from "@/lib/board/profile";

/** The models in the order that they are tried, with whatever is inherited filled in. */
export function Chain({ profile }: { profile: Profile }) {
  const models = chainOf(profile);
  if (profile.model === null || models.length < 2) return null;
  return (
    <ol aria-label="Fallback chain" className="flex flex-wrap gap-1 pt-1">
      {models.map((model, index) => (
        <li key={model} className="flex min-w-0 items-center gap-1">
          {index > 0 && <ArrowRight className="size-3 text-faint" />}
          <Chip>{model}</Chip>
        </li>
      ))}
    </ol>
  );
}
