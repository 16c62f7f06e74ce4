import { lazy, Suspense } from "react";
import { ActionButton } from "@/components/actions/perform";
import { inspection } from "@/components/actions/review-actions";
import { useCardDiff } from "@/components/data/changes";
import { useReading } from "@/components/diff/use-reading";
import type { CardDetail } from "@/lib/contract/views";

const Excerpt = lazy(async () => ({ default: (await import("@/components/diff/excerpt")).Excerpt }));

/** The start of a card's diff, narrow enough to stand beside others, and the way to the whole. */
export function ShortDiff({ card }: { card: CardDetail }) {
  const source = useCardDiff(card);
  const reading = useReading(card.id, source.data);
  if (reading.files.length === 0)
    return (
      <p className="px-3 pb-3 text-faint text-sm">{source.error?.message ?? (source.data && "No file was changed.")}</p>
    );
  return (
    <Suspense>
      <Excerpt reading={reading} source={source}>
        {(cutAt) => (
          <div className="border-t p-1.5">
            <ActionButton action={inspection(card.id, cutAt)} variant="quiet">
              Read the whole diff
            </ActionButton>
          </div>
        )}
      </Excerpt>
    </Suspense>
  );
}
