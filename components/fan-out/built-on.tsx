import { GitCommitHorizontal } from "lucide-react";
import { Fragment } from "react";
import { openCard } from "@/components/navigation/params";
import { Callout } from "@/components/ui/callout";
import { count, list, shorten } from "@/lib/board/words";
import type { BuiltOn } from "@/lib/contract/views";

const MOST_NAMED = 5;

/** In a loose card's panel: whose files it gets. */
export function StartsFrom({ cards }: { cards: BuiltOn[] }) {
  if (cards.length === 0) return null;
  const named = cards.slice(0, MOST_NAMED);
  const others = cards.length - named.length;
  return (
    <p className="flex gap-1.5 text-sm text-soft">
      <GitCommitHorizontal className="mt-0.5 shrink-0 text-faint" />
      <span className="wrap-anywhere min-w-0">
        Starts from the work of{" "}
        {named.map(({ id, title }, index) => (
          <Fragment key={id}>
            {index > 0 && (index === cards.length - 1 ? " and " : ", ")}
            <button type="button" className="rounded text-left font-medium text-accent" onClick={() => openCard(id)}>
              {shorten(title, 48)}
            </button>
          </Fragment>
        ))}
        {others > 0 && ` and ${count(others, "other card")}`}
      </span>
    </p>
  );
}

/** In its merge dialog: what comes with it. */
export function BringsToo({ cards }: { cards: BuiltOn[] }) {
  const titles = cards.flatMap(({ title, merged }) => (merged ? [] : `“${shorten(title, 60)}”`));
  if (titles.length === 0) return null;
  return (
    <Callout tone="blue" icon={GitCommitHorizontal} heading="It brings earlier work too">
      <p>It started from the work of {list(titles, MOST_NAMED)}, which is in this diff and is merged with it.</p>
    </Callout>
  );
}
