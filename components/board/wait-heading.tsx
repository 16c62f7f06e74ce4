import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { use } from "react";
import { AttentionContext } from "./attention";
import { ToggleFold } from "./folds";
import type { WaitGroup } from "./rows";

/** Says once why the cards below it wait, and folds them. Pointing at it marks what they wait for. */
export function WaitHeading({ waitGroup }: { waitGroup: WaitGroup }) {
  const { reason, cards, folded } = waitGroup;
  const toggle = use(ToggleFold);
  const { setHovered } = use(AttentionContext);
  return (
    <button
      type="button"
      aria-expanded={!folded}
      title={reason}
      className="flex w-full gap-1 rounded-lg pt-1.5 pr-3 pb-1 pl-2 text-left text-soft text-xs -outline-offset-2 hover:text-ink pointer-coarse:py-2"
      onClick={() => toggle(waitGroup)}
      onPointerEnter={(event) => event.pointerType === "mouse" && setHovered(cards[0]?.id ?? null)}
      onPointerLeave={() => setHovered(null)}
    >
      <ChevronRight className={clsx("mt-px text-faint", !folded && "rotate-90")} />
      <span className="wrap-anywhere line-clamp-4 flex-1">{reason}</span>{" "}
      <span className="text-faint">{cards.length.toLocaleString("en")}</span>
    </button>
  );
}
