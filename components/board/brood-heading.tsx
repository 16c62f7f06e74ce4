import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { use } from "react";
import { sharesOf } from "@/components/status/shares";
import { SegmentedBar } from "@/components/ui/progress";
import { AttentionContext } from "./attention";
import { ToggleFold } from "./folds";
import type { Brood } from "./rows";

/** Says whose children follow, and folds them into a stack. Pointing at it marks the whole family. */
export function BroodHeading({ brood }: { brood: Brood }) {
  const { parent, cards, withParent, folded } = brood;
  const toggle = use(ToggleFold);
  const { setHovered } = use(AttentionContext);
  const amount = cards.length === 1 ? "1 child" : `${cards.length} children`;
  const bar = sharesOf(cards);
  return (
    <div className={clsx("px-1.5", folded ? "pt-[3px] pb-2" : !withParent && "pt-1")}>
      <button
        type="button"
        aria-expanded={!folded}
        aria-label={`${amount} of ${parent.title}`}
        title={`${amount} of ${parent.title}`}
        className={clsx(
          "relative block w-full rounded-lg text-left text-sm text-soft -outline-offset-1 hover:text-ink",
          folded && "border bg-raised pr-1 shadow-card hover:border-line-strong",
          folded &&
            "after:absolute after:inset-x-1.5 after:top-full after:h-[5px] after:rounded-b-md after:border after:bg-raised",
        )}
        onClick={() => toggle(brood)}
        onPointerEnter={(event) => event.pointerType === "mouse" && setHovered(parent.id)}
        onPointerLeave={() => setHovered(null)}
      >
        <span className={clsx("flex h-6 pointer-coarse:h-8 items-center gap-1 pr-1.5", folded && "mt-1 pl-1.5")}>
          <ChevronRight className={clsx("text-faint", !folded && "rotate-90")} />
          <span className="mr-auto truncate font-medium">{withParent ? amount : parent.title}</span>
          {!withParent && !folded && <span className="text-faint">{cards.length}</span>}
        </span>
        {folded && (
          <span className="block space-y-1.5 pr-1.5 pb-2.5 pl-2.5 text-faint text-xs">
            <span className="block truncate">{bar.label}</span>
            <SegmentedBar {...bar} />
          </span>
        )}
      </button>
    </div>
  );
}
