import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { use } from "react";
import { sharesOf } from "@/components/status/shares";
import { SegmentedBar } from "@/components/ui/progress";
import { countChildren } from "@/lib/contract/fan-out";
import { AttentionContext } from "./attention";
import { ToggleFold } from "./folds";
import type { ChildGroup } from "./rows";

/** Says whose children follow, and folds them into a stack. Pointing at it marks the whole family. */
export function ChildGroupHeading({ childGroup }: { childGroup: ChildGroup }) {
  const { parent, cards, withParent, folded } = childGroup;
  const toggle = use(ToggleFold);
  const { setHovered } = use(AttentionContext);
  const amount = countChildren(cards);
  const bar = sharesOf(cards);
  return (
    <div className={clsx("px-1.5", folded ? "pt-[3px] pb-2" : !withParent && "pt-0.5")}>
      <button
        type="button"
        aria-expanded={!folded}
        aria-label={`${amount} of ${parent.title}`}
        title={`${amount} of ${parent.title}`}
        className={clsx(
          "relative block w-full rounded-lg text-left text-sm text-soft -outline-offset-1 hover:text-ink",
          folded
            ? "border bg-raised py-2 pr-2.5 pl-1.5 shadow-card hover:border-line-strong"
            : "py-1 pointer-coarse:py-2",
          folded &&
            "after:absolute after:inset-x-1.5 after:top-full after:h-[5px] after:rounded-b-md after:border after:border-line after:bg-raised",
        )}
        onClick={() => toggle(childGroup)}
        onPointerEnter={(event) => event.pointerType === "mouse" && setHovered(parent.id)}
        onPointerLeave={() => setHovered(null)}
      >
        <span className="flex items-center gap-1">
          <ChevronRight className={clsx("text-faint", !folded && "rotate-90")} />
          {withParent ? (
            <span className="font-medium">{amount}</span>
          ) : (
            <span className="text-faint text-xs">{amount} of</span>
          )}
        </span>
        {!withParent && <span className="block truncate pl-4.5 font-medium">{parent.title}</span>}
        {folded && (
          <span className="mt-1.5 block space-y-1 pl-4.5 text-faint text-xs">
            <SegmentedBar {...bar} />
            <span className="block truncate">{bar.label}</span>
          </span>
        )}
      </button>
    </div>
  );
}
